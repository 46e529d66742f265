use crosslane_spec::pins::Control;
use crosslane_spec::registers::{ADDRESS_BITS, DATA_BITS};

use crate::Sizes;
use crate::backlog_reports::BacklogReports;
use crate::bundles::*;
use crate::crossbar::Crossbar;
use crate::egress::Egress;
use crate::hdl::prelude::*;
use crate::ingress::Ingress;
use crate::management::{Bus, MarkingRegisters, Sweeper, TableWriter};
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
    pub mgmt_valid: In<bool>,
    pub mgmt_write: In<bool>,
    pub mgmt_address: In,
    pub mgmt_write_data: In,
    pub mgmt_read_valid: Out<bool>,
    pub mgmt_read_data: Out,
    sweeper: Sweeper,
    bus: Bus,
    tables: TableWriter,
    marking: Vec<MarkingRegisters>,
    ingress: Vec<Ingress>,
    backlog: Vec<BacklogReports>,
    scheduler: Scheduler,
    crossbar: Crossbar,
    egress: Vec<Egress>,
}

pinned!(Core {
    reset,
    ready,
    rx,
    rx_control,
    tx,
    tx_control,
    mgmt_valid,
    mgmt_write,
    mgmt_address,
    mgmt_write_data,
    mgmt_read_valid,
    mgmt_read_data,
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
            mgmt_valid: In::bit(),
            mgmt_write: In::bit(),
            mgmt_address: In::new(ADDRESS_BITS),
            mgmt_write_data: In::new(DATA_BITS),
            mgmt_read_valid: Out::bit(),
            mgmt_read_data: Out::new(DATA_BITS),
            sweeper: Sweeper::new(sizes),
            bus: Bus::new(sizes),
            tables: TableWriter::new(sizes),
            marking: many(sizes.markers, || MarkingRegisters::new(sizes)),
            ingress: many(ports, || Ingress::new(sizes)),
            backlog: many(sizes.markers, || BacklogReports::new(sizes)),
            scheduler: Scheduler::new(sizes),
            crossbar: Crossbar::new(sizes),
            egress: many(ports, || Egress::new(sizes)),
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
        self.bus.valid.next = self.mgmt_valid.val();
        self.bus.write.next = self.mgmt_write.val();
        self.bus.address.next = self.mgmt_address.val();
        self.bus.write_data.next = self.mgmt_write_data.val();
        self.bus.marking.next = 0.into();
        self.mgmt_read_valid.next = self.bus.read_valid.val();
        self.mgmt_read_data.next = self.bus.read_data.val();

        Sweep::join(&mut self.sweeper.sweep, &mut self.tables.sweep);
        Access::join(&mut self.bus.first, &mut self.tables.early);
        Access::join(&mut self.bus.third, &mut self.tables.late);

        Sweep::join(&mut self.sweeper.sweep, &mut self.scheduler.sweep);
        self.scheduler.ready.next = self.sweeper.ready.val();

        for i in 0..self.ingress.len() {
            Sweep::join(&mut self.sweeper.sweep, &mut self.ingress[i].sweep);
            self.ingress[i].ready.next = self.sweeper.ready.val();
            Flit::join(&mut self.rx[i], &mut self.ingress[i].rx);
            self.tx_control[i].next = self.ingress[i].message.val();

            RouteWrite::join(&mut self.tables.route, &mut self.ingress[i].route_write);
            LaneWrite::join(&mut self.tables.lane, &mut self.ingress[i].lane_write);
            self.ingress[i].lane_write.valid.next =
                self.tables.lane.valid.val() && self.tables.inputs.val().get_bit(i);
            self.ingress[i].packet_size.next = 0.into();
            self.ingress[i].cause.next = self.bus.cause.val();
            self.bus.counts[i].next = self.ingress[i].count.val();

            for l in 0..self.ingress[0].requests.len() {
                self.scheduler.requests[i][l].next = self.ingress[i].requests[l].val();
            }
            for o in 0..self.ingress[0].weights.len() {
                self.ingress[i].picked[o].next = self.scheduler.picked[o].val();
                self.scheduler.weights[o][i].next = self.ingress[i].weights[o].val();
            }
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

            self.scheduler.open[o].next = self.egress[o].open.val();
            Outlook::join(&mut self.egress[o].outlook, &mut self.scheduler.outputs[o]);
            self.egress[o].sample.next = self.scheduler.sample.val();
            self.egress[o].picked.next = self.scheduler.picked[o].val();
            Choice::join(&mut self.scheduler.bookings[o], &mut self.egress[o].booking);

            self.crossbar.sources[o].next = self.egress[o].source.val();
            self.crossbar.data_sources[o].next = self.egress[o].data_source.val();
            self.crossbar.booked[o].next = self.egress[o].booked.val();
            Flit::join(&mut self.crossbar.words_out[o], &mut self.egress[o].word);
            Ticket::join(&mut self.crossbar.tickets_out[o], &mut self.egress[o].ticket);
            self.egress[o].started.next = self.crossbar.started_out[o].val();
        }

        for m in 0..self.marking.len() {
            self.marking[m].clear.next = self.sweeper.sweep.active.val();
            Access::join(&mut self.bus.fourth, &mut self.marking[m].access);
            self.bus.marking.next = self.marking[m].value.val();
            self.backlog[m].clear.next = self.sweeper.sweep.active.val();
            self.backlog[m].running.next = self.scheduler.running.val();
            for p in 0..self.ingress.len() {
                self.ingress[p].packet_size.next = self.marking[m].packet_size.val();
                Arrival::join(&mut self.ingress[p].arrival, &mut self.backlog[m].arrivals[p]);
                self.egress[p].rule[m].level.next = self.marking[m].level.val();
                self.egress[p].rule[m].rate.next = self.marking[m].rate.val();
                self.egress[p].rule[m].marks_as_victim.next =
                    self.marking[m].victims.val().get_bit(p);
                for g in 0..self.egress[0].reports.len() {
                    Arrival::join(&mut self.backlog[m].reports[g], &mut self.egress[p].reports[g]);
                }
            }
        }
    }
}
