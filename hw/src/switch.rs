use crosslane_spec::pins::Control;
use crosslane_spec::registers::{ADDRESS_BITS, DATA_BITS};

use crate::Sizes;
use crate::backlog_reports::BacklogReports;
use crate::bundles::*;
use crate::counters::Counters;
use crate::crossbar::Crossbar;
use crate::egress::Egress;
use crate::hdl::prelude::*;
use crate::ingress::Ingress;
use crate::management::{Bus, LaneRegisters, MarkingRegisters, Sweeper, TableWriter};
use crate::marking::Detector;
use crate::port_zero::PortZero;
use crate::scheduler::Scheduler;

/// The whole switch, with a separate signal for each port's part of a pin.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Core {
    title: Title,
    pub reset: In<bool>,
    pub ready: Out<bool>,
    pub rx: Vec<Flit<kind::In>>,
    pub rx_control: Vec<In>,
    pub tx: Vec<Flit<kind::Out>>,
    pub tx_control: Vec<Out>,
    pub link_up: Vec<In<bool>>,
    pub hold: Vec<In<bool>>,
    pub s_axil_awvalid: In<bool>,
    pub s_axil_awaddr: In,
    pub s_axil_awready: Out<bool>,
    pub s_axil_wvalid: In<bool>,
    pub s_axil_wdata: In,
    pub s_axil_wstrb: In,
    pub s_axil_wready: Out<bool>,
    pub s_axil_bvalid: Out<bool>,
    pub s_axil_bresp: Out,
    pub s_axil_bready: In<bool>,
    pub s_axil_arvalid: In<bool>,
    pub s_axil_araddr: In,
    pub s_axil_arready: Out<bool>,
    pub s_axil_rvalid: Out<bool>,
    pub s_axil_rdata: Out,
    pub s_axil_rresp: Out,
    pub s_axil_rready: In<bool>,
    sweeper: Sweeper,
    bus: Bus,
    tables: TableWriter,
    lanes: LaneRegisters,
    counters: Counters,
    marking: Vec<MarkingRegisters>,
    ingress: Vec<Ingress>,
    backlog: Vec<BacklogReports>,
    scheduler: Scheduler,
    crossbar: Crossbar,
    egress: Vec<Egress>,
    detector: Vec<Detector>,
    port_zero: Vec<PortZero>,
    last_port: Const,
}

pinned!(Core {
    reset,
    ready,
    rx,
    rx_control,
    tx,
    tx_control,
    link_up,
    hold,
    s_axil_awvalid,
    s_axil_awaddr,
    s_axil_awready,
    s_axil_wvalid,
    s_axil_wdata,
    s_axil_wstrb,
    s_axil_wready,
    s_axil_bvalid,
    s_axil_bresp,
    s_axil_bready,
    s_axil_arvalid,
    s_axil_araddr,
    s_axil_arready,
    s_axil_rvalid,
    s_axil_rdata,
    s_axil_rresp,
    s_axil_rready,
});

impl Core {
    pub fn new(sizes: &Sizes) -> Self {
        let ports = sizes.ports;
        Self {
            title: Title::of::<Self>(),
            reset: In::bit(),
            ready: Out::bit(),
            rx: many(ports, || Flit::new(sizes)),
            rx_control: many(ports, || In::new(Control::BITS)),
            tx: many(ports, || Flit::new(sizes)),
            tx_control: many(ports, || Out::new(Control::BITS)),
            link_up: many(ports, In::bit),
            hold: many(ports, In::bit),
            s_axil_awvalid: In::bit(),
            s_axil_awaddr: In::new(ADDRESS_BITS),
            s_axil_awready: Out::bit(),
            s_axil_wvalid: In::bit(),
            s_axil_wdata: In::new(DATA_BITS),
            s_axil_wstrb: In::new(4),
            s_axil_wready: Out::bit(),
            s_axil_bvalid: Out::bit(),
            s_axil_bresp: Out::new(2),
            s_axil_bready: In::bit(),
            s_axil_arvalid: In::bit(),
            s_axil_araddr: In::new(ADDRESS_BITS),
            s_axil_arready: Out::bit(),
            s_axil_rvalid: Out::bit(),
            s_axil_rdata: Out::new(DATA_BITS),
            s_axil_rresp: Out::new(2),
            s_axil_rready: In::bit(),
            sweeper: Sweeper::new(sizes),
            bus: Bus::new(sizes),
            tables: TableWriter::new(sizes),
            lanes: LaneRegisters::new(sizes),
            counters: Counters::new(sizes),
            marking: many(sizes.markers, || MarkingRegisters::new(sizes)),
            ingress: many(ports, || Ingress::new(sizes)),
            backlog: many(sizes.markers, || BacklogReports::new(sizes)),
            scheduler: Scheduler::new(sizes),
            crossbar: Crossbar::new(sizes),
            egress: many(ports, || Egress::new(sizes)),
            detector: many(sizes.detectors, || Detector::new(sizes)),
            port_zero: many(sizes.config.port_0.into(), || PortZero::new(sizes)),
            last_port: Const::new(ports - 1),
        }
    }
}

impl Logic for Core {
    #[hdl_gen]
    fn update(&mut self) {
        self.sweeper.reset.next = self.reset.val();
        self.ready.next = self.sweeper.ready.val();

        self.bus.clear.next = self.sweeper.sweep.active.val();
        self.bus.ready.next = self.sweeper.ready.val();
        self.bus.write_valid.next = self.s_axil_awvalid.val() && self.s_axil_wvalid.val();
        self.bus.write_address.next = self.s_axil_awaddr.val();
        self.bus.write_data.next = self.s_axil_wdata.val();
        self.bus.strobes.next = self.s_axil_wstrb.val();
        self.s_axil_awready.next = self.bus.write_ready.val();
        self.s_axil_wready.next = self.bus.write_ready.val();
        self.s_axil_bvalid.next = self.bus.bvalid.val();
        self.s_axil_bresp.next = self.bus.bresp.val();
        self.bus.bready.next = self.s_axil_bready.val();
        self.bus.read_valid.next = self.s_axil_arvalid.val();
        self.bus.read_address.next = self.s_axil_araddr.val();
        self.s_axil_arready.next = self.bus.read_ready.val();
        self.s_axil_rvalid.next = self.bus.rvalid.val();
        self.s_axil_rdata.next = self.bus.rdata.val();
        self.s_axil_rresp.next = 0.into();
        self.bus.rready.next = self.s_axil_rready.val();

        Sweep::join(&mut self.sweeper.sweep, &mut self.tables.sweep);
        Access::join(&mut self.bus.access, &mut self.tables.access);

        Sweep::join(&mut self.sweeper.sweep, &mut self.lanes.sweep);
        self.lanes.phase.next = self.scheduler.phase.val();
        Access::join(&mut self.bus.access, &mut self.lanes.access);
        self.bus.value.next = self.lanes.value.val();
        self.scheduler.weighted.next = self.lanes.weighted.val();

        self.counters.clear.next = self.sweeper.sweep.active.val();
        self.counters.ready.next = self.sweeper.ready.val();
        Access::join(&mut self.bus.access, &mut self.counters.access);
        self.bus.value.next = self.bus.value.val() | self.counters.value.val();

        Sweep::join(&mut self.sweeper.sweep, &mut self.scheduler.sweep);
        self.scheduler.ready.next = self.sweeper.ready.val();

        for i in 0..self.ingress.len() {
            Sweep::join(&mut self.sweeper.sweep, &mut self.ingress[i].sweep);
            Stock::join(&mut self.sweeper.stock, &mut self.ingress[i].stock);
            self.ingress[i].ready.next = self.sweeper.ready.val();
            self.ingress[i].port.next = i.into();
            Flit::join(&mut self.rx[i], &mut self.ingress[i].rx);
            self.tx_control[i].next = self.ingress[i].message.val();

            RouteWrite::join(&mut self.tables.route, &mut self.ingress[i].route_write);
            LaneWrite::join(&mut self.tables.lane, &mut self.ingress[i].lane_write);
            self.ingress[i].lane_write.valid.next =
                self.tables.lane.valid.val() && self.tables.inputs.val().get_bit(i);
            self.ingress[i].lane_write.early.next =
                self.tables.lane.early.val() && self.tables.inputs.val().get_bit(i);
            GroupWrite::join(&mut self.tables.group, &mut self.ingress[i].group_write);
            self.ingress[i].directed.valid.next = false;
            self.ingress[i].directed.port.next = self.last_port.val();
            self.ingress[i].directed.lane.next = 0.into();
            self.ingress[i].packet_size.next = 0.into();
            self.counters.events[i].flags.next = self.ingress[i].events.val()
                | self.scheduler.events[i].val()
                | self.egress[i].events.val();
            self.counters.events[i].received.next = self.ingress[i].length.val();
            self.counters.events[i].sent.next = self.egress[i].length.val();

            for l in 0..self.ingress[0].requests.len() {
                self.scheduler.requests[i][l].next = self.ingress[i].requests[l].val();
            }
            for o in 0..self.ingress[0].weights.len() {
                self.ingress[i].picked[o].next = self.scheduler.picked[o].val();
                self.scheduler.weights[o][i].next = self.ingress[i].weights[o].val();
            }
            self.ingress[i].sample.next = self.scheduler.sample.val();
            Choice::join(&mut self.ingress[i].mail, &mut self.scheduler.mail[i]);
            self.ingress[i].urgent_pop.next = self.scheduler.urgent_pops.val().get_bit(i);
            Outlook::join(&mut self.ingress[i].outlook, &mut self.scheduler.inputs[i]);
            Choice::join(&mut self.scheduler.pops[i], &mut self.ingress[i].pop);
            self.ingress[i].delay.next = self.scheduler.delays[i].val();

            Flit::join(&mut self.ingress[i].word, &mut self.crossbar.words_in[i]);
            Ticket::join(&mut self.ingress[i].ticket, &mut self.crossbar.tickets_in[i]);
            self.crossbar.started_in[i].next = self.ingress[i].started.val();
        }

        for o in 0..self.egress.len() {
            self.egress[o].restart.next = self.sweeper.restart.val();
            Sweep::join(&mut self.sweeper.sweep, &mut self.egress[o].sweep);
            self.egress[o].port.next = o.into();
            self.egress[o].message.next = self.rx_control[o].val();
            Flit::join(&mut self.egress[o].tx, &mut self.tx[o]);

            self.scheduler.link_up[o].next = self.link_up[o].val();
            self.scheduler.hold[o].next = self.hold[o].val();
            LaneRules::join(&mut self.lanes.rules[o], &mut self.scheduler.rules[o]);
            EntryWrite::join(&mut self.lanes.writes[o], &mut self.scheduler.writes[o]);
            self.scheduler.credited[o].next = self.egress[o].open.val();
            self.scheduler.blocks[o].next = self.egress[o].blocks.val();
            Fate::join(&mut self.scheduler.fates[o], &mut self.egress[o].fate);
            Outlook::join(&mut self.egress[o].outlook, &mut self.scheduler.outputs[o]);
            self.egress[o].sample.next = self.scheduler.sample.val();
            self.egress[o].picked.next = self.scheduler.picked[o].val();
            Choice::join(&mut self.scheduler.bookings[o], &mut self.egress[o].booking);

            self.crossbar.sources[o].next = self.egress[o].source.val();
            Steering::join(&mut self.egress[o].steering, &mut self.crossbar.steering[o]);
            self.crossbar.booked[o].next = self.egress[o].booked.val();
            Flit::join(&mut self.crossbar.words_out[o], &mut self.egress[o].word);
            Ticket::join(&mut self.crossbar.tickets_out[o], &mut self.egress[o].ticket);
            self.egress[o].started.next = self.crossbar.started_out[o].val();
        }

        for z in 0..self.port_zero.len() {
            for p in 0..self.ingress.len() {
                self.ingress[p].directed.valid.next = true;
                if self.last_port.val() == p {
                    self.port_zero[z].message.next = self.rx_control[p].val();
                    Choice::join(&mut self.port_zero[z].directed, &mut self.ingress[p].directed);
                    self.port_zero[z].opening.next = self.egress[p].opening.val();
                    self.port_zero[z].source.next = self.scheduler.bookings[p].port.val();
                    self.tx_control[p].next =
                        self.tx_control[p].val() | self.port_zero[z].origin.val();
                }
            }
        }

        for m in 0..self.marking.len() {
            self.marking[m].clear.next = self.sweeper.sweep.active.val();
            Access::join(&mut self.bus.access, &mut self.marking[m].access);
            self.bus.value.next = self.bus.value.val() | self.marking[m].value.val();
            self.backlog[m].clear.next = self.sweeper.sweep.active.val();
            self.backlog[m].running.next = self.scheduler.running.val();
            for p in 0..self.ingress.len() {
                self.ingress[p].packet_size.next = self.marking[m].packet_size.val();
                Arrival::join(&mut self.ingress[p].arrival, &mut self.backlog[m].arrivals[p]);
                self.egress[p].rule[m].level.next = self.marking[m].level.val();
                self.egress[p].rule[m].rate.next = self.marking[m].rate.val();
                self.egress[p].rule[m].marks_as_victim.next = self.marking[m].victims[p].val();
                for g in 0..self.egress[0].reports.len() {
                    Arrival::join(&mut self.backlog[m].reports[g], &mut self.egress[p].reports[g]);
                }
            }
        }

        for d in 0..self.detector.len() {
            Sweep::join(&mut self.sweeper.sweep, &mut self.detector[d].sweep);
            self.detector[d].ready.next = self.sweeper.ready.val();
            self.detector[d].running.next = self.scheduler.running.val();
            self.detector[d].sample.next = self.scheduler.sample.val();
            Access::join(&mut self.bus.access, &mut self.detector[d].access);
            self.bus.value.next = self.bus.value.val() | self.detector[d].value.val();
            for p in 0..self.ingress.len() {
                self.ingress[p].packet_size.next = self.detector[d].packet_size.val();
                InputNews::join(&mut self.ingress[p].news[d], &mut self.detector[d].inputs[p]);
                for l in 0..self.ingress[0].requests.len() {
                    self.detector[d].requests[p][l].next = self.ingress[p].requests[l].val();
                }
                OutputNews::join(&mut self.egress[p].news[d], &mut self.detector[d].outputs[p]);
                self.egress[p].congested[d].next = self.detector[d].congested.val().get_bit(p);
            }
        }
    }
}
