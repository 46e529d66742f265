`default_nettype none

// A lossless InfiniBand-style switch, written by Crosslane 0.1.0: ports 4, lanes 1, width 64, mtu
// 256, buffer 1024, lids 16, queues voq, arbiter islip:1, marking none.
//
// Port 1 has the lowest part of a pin. Inside, ports count from 0, and comments date a packet's
// steps from h, when its header is on the pins, m, when its match leaves the scheduler, and s, when
// its first word is addressed in the buffer. A wire named `unused` lists the bits that a module has
// no need of at this size.
module crosslane_switch (
    // Everything happens on its rising edge.
    input wire clock,
    // Synchronous, active high; one cycle is enough.
    input wire reset,
    // Reset has finished.
    output wire ready,
    // A word arrives.
    input wire [3:0] rx_valid,
    // It ends its packet.
    input wire [3:0] rx_last,
    // With rx_last: the packet is damaged.
    input wire [3:0] rx_bad,
    // The word, first byte lowest.
    input wire [255:0] rx_data,
    // The neighbour's credit for tx.
    input wire [127:0] rx_control,
    // A word leaves.
    output wire [3:0] tx_valid,
    // It ends its packet.
    output wire [3:0] tx_last,
    // With tx_last: the packet is damaged.
    output wire [3:0] tx_bad,
    // The word, first byte lowest.
    output wire [255:0] tx_data,
    // The switch's credit for rx.
    output wire [127:0] tx_control,
    // While it is low, packets for tx are discarded.
    input wire [3:0] link_up,
    // While it is high, they wait.
    input wire [3:0] hold,
    // AXI4-Lite management: there is an address to write.
    input wire s_axil_awvalid,
    // That address, in bytes.
    input wire [23:0] s_axil_awaddr,
    // There is a value to write.
    input wire s_axil_wvalid,
    // That value.
    input wire [31:0] s_axil_wdata,
    // Its strobes, which must all be set.
    input wire [3:0] s_axil_wstrb,
    // A write's response is taken.
    input wire s_axil_bready,
    // There is an address to read.
    input wire s_axil_arvalid,
    // That address, in bytes.
    input wire [23:0] s_axil_araddr,
    // A read's response is taken.
    input wire s_axil_rready,
    // The address to write is taken.
    output wire s_axil_awready,
    // The value to write is taken.
    output wire s_axil_wready,
    // A write is answered.
    output wire s_axil_bvalid,
    // OKAY, or SLVERR if it lacked a strobe and was ignored.
    output wire [1:0] s_axil_bresp,
    // The address to read is taken.
    output wire s_axil_arready,
    // A read is answered.
    output wire s_axil_rvalid,
    // The value read.
    output wire [31:0] s_axil_rdata,
    // Always OKAY.
    output wire [1:0] s_axil_rresp
);
    crosslane_core core (
        .clock(clock),
        .reset(reset),
        .ready(ready),
        .rx_valid_0(rx_valid[0]),
        .rx_valid_1(rx_valid[1]),
        .rx_valid_2(rx_valid[2]),
        .rx_valid_3(rx_valid[3]),
        .rx_last_0(rx_last[0]),
        .rx_last_1(rx_last[1]),
        .rx_last_2(rx_last[2]),
        .rx_last_3(rx_last[3]),
        .rx_bad_0(rx_bad[0]),
        .rx_bad_1(rx_bad[1]),
        .rx_bad_2(rx_bad[2]),
        .rx_bad_3(rx_bad[3]),
        .rx_data_0(rx_data[63:0]),
        .rx_data_1(rx_data[127:64]),
        .rx_data_2(rx_data[191:128]),
        .rx_data_3(rx_data[255:192]),
        .rx_control_0(rx_control[31:0]),
        .rx_control_1(rx_control[63:32]),
        .rx_control_2(rx_control[95:64]),
        .rx_control_3(rx_control[127:96]),
        .tx_valid_0(tx_valid[0]),
        .tx_valid_1(tx_valid[1]),
        .tx_valid_2(tx_valid[2]),
        .tx_valid_3(tx_valid[3]),
        .tx_last_0(tx_last[0]),
        .tx_last_1(tx_last[1]),
        .tx_last_2(tx_last[2]),
        .tx_last_3(tx_last[3]),
        .tx_bad_0(tx_bad[0]),
        .tx_bad_1(tx_bad[1]),
        .tx_bad_2(tx_bad[2]),
        .tx_bad_3(tx_bad[3]),
        .tx_data_0(tx_data[63:0]),
        .tx_data_1(tx_data[127:64]),
        .tx_data_2(tx_data[191:128]),
        .tx_data_3(tx_data[255:192]),
        .tx_control_0(tx_control[31:0]),
        .tx_control_1(tx_control[63:32]),
        .tx_control_2(tx_control[95:64]),
        .tx_control_3(tx_control[127:96]),
        .link_up_0(link_up[0]),
        .link_up_1(link_up[1]),
        .link_up_2(link_up[2]),
        .link_up_3(link_up[3]),
        .hold_0(hold[0]),
        .hold_1(hold[1]),
        .hold_2(hold[2]),
        .hold_3(hold[3]),
        .s_axil_awvalid(s_axil_awvalid),
        .s_axil_awaddr(s_axil_awaddr),
        .s_axil_wvalid(s_axil_wvalid),
        .s_axil_wdata(s_axil_wdata),
        .s_axil_wstrb(s_axil_wstrb),
        .s_axil_bready(s_axil_bready),
        .s_axil_arvalid(s_axil_arvalid),
        .s_axil_araddr(s_axil_araddr),
        .s_axil_rready(s_axil_rready),
        .s_axil_awready(s_axil_awready),
        .s_axil_wready(s_axil_wready),
        .s_axil_bvalid(s_axil_bvalid),
        .s_axil_bresp(s_axil_bresp),
        .s_axil_arready(s_axil_arready),
        .s_axil_rvalid(s_axil_rvalid),
        .s_axil_rdata(s_axil_rdata),
        .s_axil_rresp(s_axil_rresp)
    );
endmodule

// The whole switch, with a separate signal for each port's part of a pin.
module crosslane_core (
    input wire clock,
    input wire reset,
    output wire ready,
    input wire rx_valid_0,
    input wire rx_last_0,
    input wire rx_bad_0,
    input wire [63:0] rx_data_0,
    input wire rx_valid_1,
    input wire rx_last_1,
    input wire rx_bad_1,
    input wire [63:0] rx_data_1,
    input wire rx_valid_2,
    input wire rx_last_2,
    input wire rx_bad_2,
    input wire [63:0] rx_data_2,
    input wire rx_valid_3,
    input wire rx_last_3,
    input wire rx_bad_3,
    input wire [63:0] rx_data_3,
    input wire [31:0] rx_control_0,
    input wire [31:0] rx_control_1,
    input wire [31:0] rx_control_2,
    input wire [31:0] rx_control_3,
    output wire tx_valid_0,
    output wire tx_last_0,
    output wire tx_bad_0,
    output wire [63:0] tx_data_0,
    output wire tx_valid_1,
    output wire tx_last_1,
    output wire tx_bad_1,
    output wire [63:0] tx_data_1,
    output wire tx_valid_2,
    output wire tx_last_2,
    output wire tx_bad_2,
    output wire [63:0] tx_data_2,
    output wire tx_valid_3,
    output wire tx_last_3,
    output wire tx_bad_3,
    output wire [63:0] tx_data_3,
    output wire [31:0] tx_control_0,
    output wire [31:0] tx_control_1,
    output wire [31:0] tx_control_2,
    output wire [31:0] tx_control_3,
    input wire link_up_0,
    input wire link_up_1,
    input wire link_up_2,
    input wire link_up_3,
    input wire hold_0,
    input wire hold_1,
    input wire hold_2,
    input wire hold_3,
    input wire s_axil_awvalid,
    input wire [23:0] s_axil_awaddr,
    output wire s_axil_awready,
    input wire s_axil_wvalid,
    input wire [31:0] s_axil_wdata,
    input wire [3:0] s_axil_wstrb,
    output wire s_axil_wready,
    output wire s_axil_bvalid,
    output wire [1:0] s_axil_bresp,
    input wire s_axil_bready,
    input wire s_axil_arvalid,
    input wire [23:0] s_axil_araddr,
    output wire s_axil_arready,
    output wire s_axil_rvalid,
    output wire [31:0] s_axil_rdata,
    output wire [1:0] s_axil_rresp,
    input wire s_axil_rready
);
    wire sweeper_restart;
    wire sweeper_sweep_active;
    wire [6:0] sweeper_sweep_index;
    wire sweeper_sweep_advertise;
    wire sweeper_stock_clear;
    wire sweeper_stock_valid;
    wire [3:0] sweeper_stock_block;
    wire sweeper_ready;
    wire bus_write_ready;
    wire bus_bvalid;
    wire [1:0] bus_bresp;
    wire bus_read_ready;
    wire bus_rvalid;
    wire [31:0] bus_rdata;
    wire [16:0] bus_access_register;
    wire [23:0] bus_access_address;
    wire bus_access_has_port;
    wire [1:0] bus_access_port;
    wire [31:0] bus_access_data;
    wire bus_access_writes;
    wire bus_access_write;
    wire bus_access_counting;
    wire tables_route_valid;
    wire [3:0] tables_route_lid;
    wire [2:0] tables_route_entry;
    wire tables_group_halves;
    wire tables_group_group;
    wire [3:0] tables_group_mask;
    wire tables_lane_valid;
    wire tables_lane_early;
    wire [5:0] tables_lane_address;
    wire tables_lane_entry;
    wire [3:0] tables_inputs;
    wire [7:0] lanes_value;
    wire [7:0] lanes_rules_high_limit_0;
    wire [4:0] lanes_rules_lifetime_0;
    wire [2:0] lanes_rules_stall_count_0;
    wire [7:0] lanes_rules_high_limit_1;
    wire [4:0] lanes_rules_lifetime_1;
    wire [2:0] lanes_rules_stall_count_1;
    wire [7:0] lanes_rules_high_limit_2;
    wire [4:0] lanes_rules_lifetime_2;
    wire [2:0] lanes_rules_stall_count_2;
    wire [7:0] lanes_rules_high_limit_3;
    wire [4:0] lanes_rules_lifetime_3;
    wire [2:0] lanes_rules_stall_count_3;
    wire [1:0] lanes_writes_tables_0;
    wire lanes_writes_entry_0;
    wire lanes_writes_lanes_0;
    wire [7:0] lanes_writes_spare_0;
    wire [1:0] lanes_writes_tables_1;
    wire lanes_writes_entry_1;
    wire lanes_writes_lanes_1;
    wire [7:0] lanes_writes_spare_1;
    wire [1:0] lanes_writes_tables_2;
    wire lanes_writes_entry_2;
    wire lanes_writes_lanes_2;
    wire [7:0] lanes_writes_spare_2;
    wire [1:0] lanes_writes_tables_3;
    wire lanes_writes_entry_3;
    wire lanes_writes_lanes_3;
    wire [7:0] lanes_writes_spare_3;
    wire lanes_weighted;
    wire [31:0] counters_value;
    wire [31:0] ingress_0_message;
    wire [16:0] ingress_0_events;
    wire [10:0] ingress_0_length;
    wire ingress_0_mail_valid;
    wire [1:0] ingress_0_mail_port;
    wire ingress_0_mail_lane;
    wire [1:0] ingress_0_arrival_port;
    wire ingress_0_arrival_lane;
    wire [2:0] ingress_0_arrival_blocks;
    wire [3:0] ingress_0_requests_0;
    wire ingress_0_outlook_soon;
    wire [1:0] ingress_0_outlook_delay;
    wire [5:0] ingress_0_ticket_span;
    wire [2:0] ingress_0_ticket_blocks;
    wire ingress_0_ticket_markable;
    wire ingress_0_ticket_multicast;
    wire ingress_0_started;
    wire ingress_0_word_valid;
    wire ingress_0_word_last;
    wire ingress_0_word_bad;
    wire [63:0] ingress_0_word_data;
    wire [31:0] ingress_1_message;
    wire [16:0] ingress_1_events;
    wire [10:0] ingress_1_length;
    wire ingress_1_mail_valid;
    wire [1:0] ingress_1_mail_port;
    wire ingress_1_mail_lane;
    wire [1:0] ingress_1_arrival_port;
    wire ingress_1_arrival_lane;
    wire [2:0] ingress_1_arrival_blocks;
    wire [3:0] ingress_1_requests_0;
    wire ingress_1_outlook_soon;
    wire [1:0] ingress_1_outlook_delay;
    wire [5:0] ingress_1_ticket_span;
    wire [2:0] ingress_1_ticket_blocks;
    wire ingress_1_ticket_markable;
    wire ingress_1_ticket_multicast;
    wire ingress_1_started;
    wire ingress_1_word_valid;
    wire ingress_1_word_last;
    wire ingress_1_word_bad;
    wire [63:0] ingress_1_word_data;
    wire [31:0] ingress_2_message;
    wire [16:0] ingress_2_events;
    wire [10:0] ingress_2_length;
    wire ingress_2_mail_valid;
    wire [1:0] ingress_2_mail_port;
    wire ingress_2_mail_lane;
    wire [1:0] ingress_2_arrival_port;
    wire ingress_2_arrival_lane;
    wire [2:0] ingress_2_arrival_blocks;
    wire [3:0] ingress_2_requests_0;
    wire ingress_2_outlook_soon;
    wire [1:0] ingress_2_outlook_delay;
    wire [5:0] ingress_2_ticket_span;
    wire [2:0] ingress_2_ticket_blocks;
    wire ingress_2_ticket_markable;
    wire ingress_2_ticket_multicast;
    wire ingress_2_started;
    wire ingress_2_word_valid;
    wire ingress_2_word_last;
    wire ingress_2_word_bad;
    wire [63:0] ingress_2_word_data;
    wire [31:0] ingress_3_message;
    wire [16:0] ingress_3_events;
    wire [10:0] ingress_3_length;
    wire ingress_3_mail_valid;
    wire [1:0] ingress_3_mail_port;
    wire ingress_3_mail_lane;
    wire [1:0] ingress_3_arrival_port;
    wire ingress_3_arrival_lane;
    wire [2:0] ingress_3_arrival_blocks;
    wire [3:0] ingress_3_requests_0;
    wire ingress_3_outlook_soon;
    wire [1:0] ingress_3_outlook_delay;
    wire [5:0] ingress_3_ticket_span;
    wire [2:0] ingress_3_ticket_blocks;
    wire ingress_3_ticket_markable;
    wire ingress_3_ticket_multicast;
    wire ingress_3_started;
    wire ingress_3_word_valid;
    wire ingress_3_word_last;
    wire ingress_3_word_bad;
    wire [63:0] ingress_3_word_data;
    wire scheduler_running;
    wire [3:0] scheduler_phase;
    wire scheduler_sample;
    wire scheduler_picked_0;
    wire scheduler_picked_1;
    wire scheduler_picked_2;
    wire scheduler_picked_3;
    wire scheduler_pops_valid_0;
    wire [1:0] scheduler_pops_port_0;
    wire scheduler_pops_lane_0;
    wire scheduler_pops_valid_1;
    wire [1:0] scheduler_pops_port_1;
    wire scheduler_pops_lane_1;
    wire scheduler_pops_valid_2;
    wire [1:0] scheduler_pops_port_2;
    wire scheduler_pops_lane_2;
    wire scheduler_pops_valid_3;
    wire [1:0] scheduler_pops_port_3;
    wire scheduler_pops_lane_3;
    wire [3:0] scheduler_urgent_pops;
    wire [1:0] scheduler_delays_0;
    wire [1:0] scheduler_delays_1;
    wire [1:0] scheduler_delays_2;
    wire [1:0] scheduler_delays_3;
    wire scheduler_bookings_valid_0;
    wire [1:0] scheduler_bookings_port_0;
    wire scheduler_bookings_lane_0;
    wire scheduler_bookings_valid_1;
    wire [1:0] scheduler_bookings_port_1;
    wire scheduler_bookings_lane_1;
    wire scheduler_bookings_valid_2;
    wire [1:0] scheduler_bookings_port_2;
    wire scheduler_bookings_lane_2;
    wire scheduler_bookings_valid_3;
    wire [1:0] scheduler_bookings_port_3;
    wire scheduler_bookings_lane_3;
    wire scheduler_fates_urgent_0;
    wire scheduler_fates_discard_0;
    wire scheduler_fates_urgent_1;
    wire scheduler_fates_discard_1;
    wire scheduler_fates_urgent_2;
    wire scheduler_fates_discard_2;
    wire scheduler_fates_urgent_3;
    wire scheduler_fates_discard_3;
    wire [16:0] scheduler_events_0;
    wire [16:0] scheduler_events_1;
    wire [16:0] scheduler_events_2;
    wire [16:0] scheduler_events_3;
    wire crossbar_words_out_valid_0;
    wire crossbar_words_out_last_0;
    wire crossbar_words_out_bad_0;
    wire [63:0] crossbar_words_out_data_0;
    wire crossbar_words_out_valid_1;
    wire crossbar_words_out_last_1;
    wire crossbar_words_out_bad_1;
    wire [63:0] crossbar_words_out_data_1;
    wire crossbar_words_out_valid_2;
    wire crossbar_words_out_last_2;
    wire crossbar_words_out_bad_2;
    wire [63:0] crossbar_words_out_data_2;
    wire crossbar_words_out_valid_3;
    wire crossbar_words_out_last_3;
    wire crossbar_words_out_bad_3;
    wire [63:0] crossbar_words_out_data_3;
    wire [5:0] crossbar_tickets_out_span_0;
    wire [2:0] crossbar_tickets_out_blocks_0;
    wire crossbar_tickets_out_markable_0;
    wire crossbar_tickets_out_multicast_0;
    wire [5:0] crossbar_tickets_out_span_1;
    wire [2:0] crossbar_tickets_out_blocks_1;
    wire crossbar_tickets_out_markable_1;
    wire crossbar_tickets_out_multicast_1;
    wire [5:0] crossbar_tickets_out_span_2;
    wire [2:0] crossbar_tickets_out_blocks_2;
    wire crossbar_tickets_out_markable_2;
    wire crossbar_tickets_out_multicast_2;
    wire [5:0] crossbar_tickets_out_span_3;
    wire [2:0] crossbar_tickets_out_blocks_3;
    wire crossbar_tickets_out_markable_3;
    wire crossbar_tickets_out_multicast_3;
    wire crossbar_started_out_0;
    wire crossbar_started_out_1;
    wire crossbar_started_out_2;
    wire crossbar_started_out_3;
    wire egress_0_tx_valid;
    wire egress_0_tx_last;
    wire egress_0_tx_bad;
    wire [63:0] egress_0_tx_data;
    wire egress_0_open;
    wire egress_0_outlook_soon;
    wire [1:0] egress_0_outlook_delay;
    wire [2:0] egress_0_blocks;
    wire egress_0_opening;
    wire [16:0] egress_0_events;
    wire [10:0] egress_0_length;
    wire [3:0] egress_0_booked;
    wire [3:0] egress_0_source;
    wire [1:0] egress_0_steering_pairs;
    wire egress_0_steering_seconds;
    wire egress_1_tx_valid;
    wire egress_1_tx_last;
    wire egress_1_tx_bad;
    wire [63:0] egress_1_tx_data;
    wire egress_1_open;
    wire egress_1_outlook_soon;
    wire [1:0] egress_1_outlook_delay;
    wire [2:0] egress_1_blocks;
    wire egress_1_opening;
    wire [16:0] egress_1_events;
    wire [10:0] egress_1_length;
    wire [3:0] egress_1_booked;
    wire [3:0] egress_1_source;
    wire [1:0] egress_1_steering_pairs;
    wire egress_1_steering_seconds;
    wire egress_2_tx_valid;
    wire egress_2_tx_last;
    wire egress_2_tx_bad;
    wire [63:0] egress_2_tx_data;
    wire egress_2_open;
    wire egress_2_outlook_soon;
    wire [1:0] egress_2_outlook_delay;
    wire [2:0] egress_2_blocks;
    wire egress_2_opening;
    wire [16:0] egress_2_events;
    wire [10:0] egress_2_length;
    wire [3:0] egress_2_booked;
    wire [3:0] egress_2_source;
    wire [1:0] egress_2_steering_pairs;
    wire egress_2_steering_seconds;
    wire egress_3_tx_valid;
    wire egress_3_tx_last;
    wire egress_3_tx_bad;
    wire [63:0] egress_3_tx_data;
    wire egress_3_open;
    wire egress_3_outlook_soon;
    wire [1:0] egress_3_outlook_delay;
    wire [2:0] egress_3_blocks;
    wire egress_3_opening;
    wire [16:0] egress_3_events;
    wire [10:0] egress_3_length;
    wire [3:0] egress_3_booked;
    wire [3:0] egress_3_source;
    wire [1:0] egress_3_steering_pairs;
    wire egress_3_steering_seconds;

    crosslane_sweeper sweeper (
        .clock(clock),
        .reset(reset),
        .restart(sweeper_restart),
        .sweep_active(sweeper_sweep_active),
        .sweep_index(sweeper_sweep_index),
        .sweep_advertise(sweeper_sweep_advertise),
        .stock_clear(sweeper_stock_clear),
        .stock_valid(sweeper_stock_valid),
        .stock_block(sweeper_stock_block),
        .ready(sweeper_ready)
    );

    crosslane_bus bus (
        .clock(clock),
        .clear(sweeper_sweep_active),
        .ready(sweeper_ready),
        .write_valid(s_axil_awvalid && s_axil_wvalid),
        .write_address(s_axil_awaddr),
        .write_data(s_axil_wdata),
        .strobes(s_axil_wstrb),
        .write_ready(bus_write_ready),
        .bvalid(bus_bvalid),
        .bresp(bus_bresp),
        .bready(s_axil_bready),
        .read_valid(s_axil_arvalid),
        .read_address(s_axil_araddr),
        .read_ready(bus_read_ready),
        .rvalid(bus_rvalid),
        .rdata(bus_rdata),
        .rready(s_axil_rready),
        .access_register(bus_access_register),
        .access_address(bus_access_address),
        .access_has_port(bus_access_has_port),
        .access_port(bus_access_port),
        .access_data(bus_access_data),
        .access_writes(bus_access_writes),
        .access_write(bus_access_write),
        .access_counting(bus_access_counting),
        .value({24'd0, lanes_value} | counters_value)
    );

    crosslane_table_writer tables (
        .clock(clock),
        .sweep_active(sweeper_sweep_active),
        .sweep_index(sweeper_sweep_index),
        .sweep_advertise(sweeper_sweep_advertise),
        .access_register(bus_access_register),
        .access_address(bus_access_address),
        .access_has_port(bus_access_has_port),
        .access_port(bus_access_port),
        .access_data(bus_access_data),
        .access_writes(bus_access_writes),
        .access_write(bus_access_write),
        .access_counting(bus_access_counting),
        .route_valid(tables_route_valid),
        .route_lid(tables_route_lid),
        .route_entry(tables_route_entry),
        .group_halves(tables_group_halves),
        .group_group(tables_group_group),
        .group_mask(tables_group_mask),
        .lane_valid(tables_lane_valid),
        .lane_early(tables_lane_early),
        .lane_address(tables_lane_address),
        .lane_entry(tables_lane_entry),
        .inputs(tables_inputs)
    );

    crosslane_lane_registers lanes (
        .clock(clock),
        .sweep_active(sweeper_sweep_active),
        .sweep_index(sweeper_sweep_index),
        .sweep_advertise(sweeper_sweep_advertise),
        .phase(scheduler_phase),
        .access_register(bus_access_register),
        .access_address(bus_access_address),
        .access_has_port(bus_access_has_port),
        .access_port(bus_access_port),
        .access_data(bus_access_data),
        .access_writes(bus_access_writes),
        .access_write(bus_access_write),
        .access_counting(bus_access_counting),
        .value(lanes_value),
        .rules_high_limit_0(lanes_rules_high_limit_0),
        .rules_lifetime_0(lanes_rules_lifetime_0),
        .rules_stall_count_0(lanes_rules_stall_count_0),
        .rules_high_limit_1(lanes_rules_high_limit_1),
        .rules_lifetime_1(lanes_rules_lifetime_1),
        .rules_stall_count_1(lanes_rules_stall_count_1),
        .rules_high_limit_2(lanes_rules_high_limit_2),
        .rules_lifetime_2(lanes_rules_lifetime_2),
        .rules_stall_count_2(lanes_rules_stall_count_2),
        .rules_high_limit_3(lanes_rules_high_limit_3),
        .rules_lifetime_3(lanes_rules_lifetime_3),
        .rules_stall_count_3(lanes_rules_stall_count_3),
        .writes_tables_0(lanes_writes_tables_0),
        .writes_entry_0(lanes_writes_entry_0),
        .writes_lanes_0(lanes_writes_lanes_0),
        .writes_spare_0(lanes_writes_spare_0),
        .writes_tables_1(lanes_writes_tables_1),
        .writes_entry_1(lanes_writes_entry_1),
        .writes_lanes_1(lanes_writes_lanes_1),
        .writes_spare_1(lanes_writes_spare_1),
        .writes_tables_2(lanes_writes_tables_2),
        .writes_entry_2(lanes_writes_entry_2),
        .writes_lanes_2(lanes_writes_lanes_2),
        .writes_spare_2(lanes_writes_spare_2),
        .writes_tables_3(lanes_writes_tables_3),
        .writes_entry_3(lanes_writes_entry_3),
        .writes_lanes_3(lanes_writes_lanes_3),
        .writes_spare_3(lanes_writes_spare_3),
        .weighted(lanes_weighted)
    );

    crosslane_counters counters (
        .clock(clock),
        .clear(sweeper_sweep_active),
        .ready(sweeper_ready),
        .events_flags_0(ingress_0_events | scheduler_events_0 | egress_0_events),
        .events_received_0(ingress_0_length),
        .events_sent_0(egress_0_length),
        .events_flags_1(ingress_1_events | scheduler_events_1 | egress_1_events),
        .events_received_1(ingress_1_length),
        .events_sent_1(egress_1_length),
        .events_flags_2(ingress_2_events | scheduler_events_2 | egress_2_events),
        .events_received_2(ingress_2_length),
        .events_sent_2(egress_2_length),
        .events_flags_3(ingress_3_events | scheduler_events_3 | egress_3_events),
        .events_received_3(ingress_3_length),
        .events_sent_3(egress_3_length),
        .access_register(bus_access_register),
        .access_address(bus_access_address),
        .access_has_port(bus_access_has_port),
        .access_port(bus_access_port),
        .access_data(bus_access_data),
        .access_writes(bus_access_writes),
        .access_write(bus_access_write),
        .access_counting(bus_access_counting),
        .value(counters_value)
    );

    crosslane_ingress ingress_0 (
        .clock(clock),
        .sweep_active(sweeper_sweep_active),
        .sweep_index(sweeper_sweep_index),
        .sweep_advertise(sweeper_sweep_advertise),
        .stock_clear(sweeper_stock_clear),
        .stock_valid(sweeper_stock_valid),
        .stock_block(sweeper_stock_block),
        .ready(sweeper_ready),
        .port(2'd0),
        .rx_valid(rx_valid_0),
        .rx_last(rx_last_0),
        .rx_bad(rx_bad_0),
        .rx_data(rx_data_0),
        .message(ingress_0_message),
        .route_write_valid(tables_route_valid),
        .route_write_lid(tables_route_lid),
        .route_write_entry(tables_route_entry),
        .group_write_halves(tables_group_halves),
        .group_write_group(tables_group_group),
        .group_write_mask(tables_group_mask),
        .directed_valid(1'b0),
        .directed_port(2'd3),
        .directed_lane(1'b0),
        .lane_write_valid(tables_lane_valid && tables_inputs[0]),
        .lane_write_early(tables_lane_early && tables_inputs[0]),
        .lane_write_address(tables_lane_address),
        .lane_write_entry(tables_lane_entry),
        .packet_size(8'd0),
        .events(ingress_0_events),
        .length(ingress_0_length),
        .sample(scheduler_sample),
        .mail_valid(ingress_0_mail_valid),
        .mail_port(ingress_0_mail_port),
        .mail_lane(ingress_0_mail_lane),
        .arrival_port(ingress_0_arrival_port),
        .arrival_lane(ingress_0_arrival_lane),
        .arrival_blocks(ingress_0_arrival_blocks),
        .requests_0(ingress_0_requests_0),
        .outlook_soon(ingress_0_outlook_soon),
        .outlook_delay(ingress_0_outlook_delay),
        .pop_valid(scheduler_pops_valid_0),
        .pop_port(scheduler_pops_port_0),
        .pop_lane(scheduler_pops_lane_0),
        .urgent_pop(scheduler_urgent_pops[0]),
        .delay(scheduler_delays_0),
        .ticket_span(ingress_0_ticket_span),
        .ticket_blocks(ingress_0_ticket_blocks),
        .ticket_markable(ingress_0_ticket_markable),
        .ticket_multicast(ingress_0_ticket_multicast),
        .started(ingress_0_started),
        .word_valid(ingress_0_word_valid),
        .word_last(ingress_0_word_last),
        .word_bad(ingress_0_word_bad),
        .word_data(ingress_0_word_data)
    );

    crosslane_ingress ingress_1 (
        .clock(clock),
        .sweep_active(sweeper_sweep_active),
        .sweep_index(sweeper_sweep_index),
        .sweep_advertise(sweeper_sweep_advertise),
        .stock_clear(sweeper_stock_clear),
        .stock_valid(sweeper_stock_valid),
        .stock_block(sweeper_stock_block),
        .ready(sweeper_ready),
        .port(2'd1),
        .rx_valid(rx_valid_1),
        .rx_last(rx_last_1),
        .rx_bad(rx_bad_1),
        .rx_data(rx_data_1),
        .message(ingress_1_message),
        .route_write_valid(tables_route_valid),
        .route_write_lid(tables_route_lid),
        .route_write_entry(tables_route_entry),
        .group_write_halves(tables_group_halves),
        .group_write_group(tables_group_group),
        .group_write_mask(tables_group_mask),
        .directed_valid(1'b0),
        .directed_port(2'd3),
        .directed_lane(1'b0),
        .lane_write_valid(tables_lane_valid && tables_inputs[1]),
        .lane_write_early(tables_lane_early && tables_inputs[1]),
        .lane_write_address(tables_lane_address),
        .lane_write_entry(tables_lane_entry),
        .packet_size(8'd0),
        .events(ingress_1_events),
        .length(ingress_1_length),
        .sample(scheduler_sample),
        .mail_valid(ingress_1_mail_valid),
        .mail_port(ingress_1_mail_port),
        .mail_lane(ingress_1_mail_lane),
        .arrival_port(ingress_1_arrival_port),
        .arrival_lane(ingress_1_arrival_lane),
        .arrival_blocks(ingress_1_arrival_blocks),
        .requests_0(ingress_1_requests_0),
        .outlook_soon(ingress_1_outlook_soon),
        .outlook_delay(ingress_1_outlook_delay),
        .pop_valid(scheduler_pops_valid_1),
        .pop_port(scheduler_pops_port_1),
        .pop_lane(scheduler_pops_lane_1),
        .urgent_pop(scheduler_urgent_pops[1]),
        .delay(scheduler_delays_1),
        .ticket_span(ingress_1_ticket_span),
        .ticket_blocks(ingress_1_ticket_blocks),
        .ticket_markable(ingress_1_ticket_markable),
        .ticket_multicast(ingress_1_ticket_multicast),
        .started(ingress_1_started),
        .word_valid(ingress_1_word_valid),
        .word_last(ingress_1_word_last),
        .word_bad(ingress_1_word_bad),
        .word_data(ingress_1_word_data)
    );

    crosslane_ingress ingress_2 (
        .clock(clock),
        .sweep_active(sweeper_sweep_active),
        .sweep_index(sweeper_sweep_index),
        .sweep_advertise(sweeper_sweep_advertise),
        .stock_clear(sweeper_stock_clear),
        .stock_valid(sweeper_stock_valid),
        .stock_block(sweeper_stock_block),
        .ready(sweeper_ready),
        .port(2'd2),
        .rx_valid(rx_valid_2),
        .rx_last(rx_last_2),
        .rx_bad(rx_bad_2),
        .rx_data(rx_data_2),
        .message(ingress_2_message),
        .route_write_valid(tables_route_valid),
        .route_write_lid(tables_route_lid),
        .route_write_entry(tables_route_entry),
        .group_write_halves(tables_group_halves),
        .group_write_group(tables_group_group),
        .group_write_mask(tables_group_mask),
        .directed_valid(1'b0),
        .directed_port(2'd3),
        .directed_lane(1'b0),
        .lane_write_valid(tables_lane_valid && tables_inputs[2]),
        .lane_write_early(tables_lane_early && tables_inputs[2]),
        .lane_write_address(tables_lane_address),
        .lane_write_entry(tables_lane_entry),
        .packet_size(8'd0),
        .events(ingress_2_events),
        .length(ingress_2_length),
        .sample(scheduler_sample),
        .mail_valid(ingress_2_mail_valid),
        .mail_port(ingress_2_mail_port),
        .mail_lane(ingress_2_mail_lane),
        .arrival_port(ingress_2_arrival_port),
        .arrival_lane(ingress_2_arrival_lane),
        .arrival_blocks(ingress_2_arrival_blocks),
        .requests_0(ingress_2_requests_0),
        .outlook_soon(ingress_2_outlook_soon),
        .outlook_delay(ingress_2_outlook_delay),
        .pop_valid(scheduler_pops_valid_2),
        .pop_port(scheduler_pops_port_2),
        .pop_lane(scheduler_pops_lane_2),
        .urgent_pop(scheduler_urgent_pops[2]),
        .delay(scheduler_delays_2),
        .ticket_span(ingress_2_ticket_span),
        .ticket_blocks(ingress_2_ticket_blocks),
        .ticket_markable(ingress_2_ticket_markable),
        .ticket_multicast(ingress_2_ticket_multicast),
        .started(ingress_2_started),
        .word_valid(ingress_2_word_valid),
        .word_last(ingress_2_word_last),
        .word_bad(ingress_2_word_bad),
        .word_data(ingress_2_word_data)
    );

    crosslane_ingress ingress_3 (
        .clock(clock),
        .sweep_active(sweeper_sweep_active),
        .sweep_index(sweeper_sweep_index),
        .sweep_advertise(sweeper_sweep_advertise),
        .stock_clear(sweeper_stock_clear),
        .stock_valid(sweeper_stock_valid),
        .stock_block(sweeper_stock_block),
        .ready(sweeper_ready),
        .port(2'd3),
        .rx_valid(rx_valid_3),
        .rx_last(rx_last_3),
        .rx_bad(rx_bad_3),
        .rx_data(rx_data_3),
        .message(ingress_3_message),
        .route_write_valid(tables_route_valid),
        .route_write_lid(tables_route_lid),
        .route_write_entry(tables_route_entry),
        .group_write_halves(tables_group_halves),
        .group_write_group(tables_group_group),
        .group_write_mask(tables_group_mask),
        .directed_valid(1'b0),
        .directed_port(2'd3),
        .directed_lane(1'b0),
        .lane_write_valid(tables_lane_valid && tables_inputs[3]),
        .lane_write_early(tables_lane_early && tables_inputs[3]),
        .lane_write_address(tables_lane_address),
        .lane_write_entry(tables_lane_entry),
        .packet_size(8'd0),
        .events(ingress_3_events),
        .length(ingress_3_length),
        .sample(scheduler_sample),
        .mail_valid(ingress_3_mail_valid),
        .mail_port(ingress_3_mail_port),
        .mail_lane(ingress_3_mail_lane),
        .arrival_port(ingress_3_arrival_port),
        .arrival_lane(ingress_3_arrival_lane),
        .arrival_blocks(ingress_3_arrival_blocks),
        .requests_0(ingress_3_requests_0),
        .outlook_soon(ingress_3_outlook_soon),
        .outlook_delay(ingress_3_outlook_delay),
        .pop_valid(scheduler_pops_valid_3),
        .pop_port(scheduler_pops_port_3),
        .pop_lane(scheduler_pops_lane_3),
        .urgent_pop(scheduler_urgent_pops[3]),
        .delay(scheduler_delays_3),
        .ticket_span(ingress_3_ticket_span),
        .ticket_blocks(ingress_3_ticket_blocks),
        .ticket_markable(ingress_3_ticket_markable),
        .ticket_multicast(ingress_3_ticket_multicast),
        .started(ingress_3_started),
        .word_valid(ingress_3_word_valid),
        .word_last(ingress_3_word_last),
        .word_bad(ingress_3_word_bad),
        .word_data(ingress_3_word_data)
    );

    crosslane_scheduler scheduler (
        .clock(clock),
        .sweep_active(sweeper_sweep_active),
        .sweep_index(sweeper_sweep_index),
        .sweep_advertise(sweeper_sweep_advertise),
        .ready(sweeper_ready),
        .link_up_0(link_up_0),
        .link_up_1(link_up_1),
        .link_up_2(link_up_2),
        .link_up_3(link_up_3),
        .hold_0(hold_0),
        .hold_1(hold_1),
        .hold_2(hold_2),
        .hold_3(hold_3),
        .rules_high_limit_0(lanes_rules_high_limit_0),
        .rules_lifetime_0(lanes_rules_lifetime_0),
        .rules_stall_count_0(lanes_rules_stall_count_0),
        .rules_high_limit_1(lanes_rules_high_limit_1),
        .rules_lifetime_1(lanes_rules_lifetime_1),
        .rules_stall_count_1(lanes_rules_stall_count_1),
        .rules_high_limit_2(lanes_rules_high_limit_2),
        .rules_lifetime_2(lanes_rules_lifetime_2),
        .rules_stall_count_2(lanes_rules_stall_count_2),
        .rules_high_limit_3(lanes_rules_high_limit_3),
        .rules_lifetime_3(lanes_rules_lifetime_3),
        .rules_stall_count_3(lanes_rules_stall_count_3),
        .writes_tables_0(lanes_writes_tables_0),
        .writes_entry_0(lanes_writes_entry_0),
        .writes_lanes_0(lanes_writes_lanes_0),
        .writes_spare_0(lanes_writes_spare_0),
        .writes_tables_1(lanes_writes_tables_1),
        .writes_entry_1(lanes_writes_entry_1),
        .writes_lanes_1(lanes_writes_lanes_1),
        .writes_spare_1(lanes_writes_spare_1),
        .writes_tables_2(lanes_writes_tables_2),
        .writes_entry_2(lanes_writes_entry_2),
        .writes_lanes_2(lanes_writes_lanes_2),
        .writes_spare_2(lanes_writes_spare_2),
        .writes_tables_3(lanes_writes_tables_3),
        .writes_entry_3(lanes_writes_entry_3),
        .writes_lanes_3(lanes_writes_lanes_3),
        .writes_spare_3(lanes_writes_spare_3),
        .weighted(lanes_weighted),
        .mail_valid_0(ingress_0_mail_valid),
        .mail_port_0(ingress_0_mail_port),
        .mail_lane_0(ingress_0_mail_lane),
        .mail_valid_1(ingress_1_mail_valid),
        .mail_port_1(ingress_1_mail_port),
        .mail_lane_1(ingress_1_mail_lane),
        .mail_valid_2(ingress_2_mail_valid),
        .mail_port_2(ingress_2_mail_port),
        .mail_lane_2(ingress_2_mail_lane),
        .mail_valid_3(ingress_3_mail_valid),
        .mail_port_3(ingress_3_mail_port),
        .mail_lane_3(ingress_3_mail_lane),
        .requests_0_0(ingress_0_requests_0),
        .requests_1_0(ingress_1_requests_0),
        .requests_2_0(ingress_2_requests_0),
        .requests_3_0(ingress_3_requests_0),
        .credited_0(egress_0_open),
        .credited_1(egress_1_open),
        .credited_2(egress_2_open),
        .credited_3(egress_3_open),
        .blocks_0(egress_0_blocks),
        .blocks_1(egress_1_blocks),
        .blocks_2(egress_2_blocks),
        .blocks_3(egress_3_blocks),
        .inputs_soon_0(ingress_0_outlook_soon),
        .inputs_delay_0(ingress_0_outlook_delay),
        .inputs_soon_1(ingress_1_outlook_soon),
        .inputs_delay_1(ingress_1_outlook_delay),
        .inputs_soon_2(ingress_2_outlook_soon),
        .inputs_delay_2(ingress_2_outlook_delay),
        .inputs_soon_3(ingress_3_outlook_soon),
        .inputs_delay_3(ingress_3_outlook_delay),
        .outputs_soon_0(egress_0_outlook_soon),
        .outputs_delay_0(egress_0_outlook_delay),
        .outputs_soon_1(egress_1_outlook_soon),
        .outputs_delay_1(egress_1_outlook_delay),
        .outputs_soon_2(egress_2_outlook_soon),
        .outputs_delay_2(egress_2_outlook_delay),
        .outputs_soon_3(egress_3_outlook_soon),
        .outputs_delay_3(egress_3_outlook_delay),
        .running(scheduler_running),
        .phase(scheduler_phase),
        .sample(scheduler_sample),
        .picked_0(scheduler_picked_0),
        .picked_1(scheduler_picked_1),
        .picked_2(scheduler_picked_2),
        .picked_3(scheduler_picked_3),
        .pops_valid_0(scheduler_pops_valid_0),
        .pops_port_0(scheduler_pops_port_0),
        .pops_lane_0(scheduler_pops_lane_0),
        .pops_valid_1(scheduler_pops_valid_1),
        .pops_port_1(scheduler_pops_port_1),
        .pops_lane_1(scheduler_pops_lane_1),
        .pops_valid_2(scheduler_pops_valid_2),
        .pops_port_2(scheduler_pops_port_2),
        .pops_lane_2(scheduler_pops_lane_2),
        .pops_valid_3(scheduler_pops_valid_3),
        .pops_port_3(scheduler_pops_port_3),
        .pops_lane_3(scheduler_pops_lane_3),
        .urgent_pops(scheduler_urgent_pops),
        .delays_0(scheduler_delays_0),
        .delays_1(scheduler_delays_1),
        .delays_2(scheduler_delays_2),
        .delays_3(scheduler_delays_3),
        .bookings_valid_0(scheduler_bookings_valid_0),
        .bookings_port_0(scheduler_bookings_port_0),
        .bookings_lane_0(scheduler_bookings_lane_0),
        .bookings_valid_1(scheduler_bookings_valid_1),
        .bookings_port_1(scheduler_bookings_port_1),
        .bookings_lane_1(scheduler_bookings_lane_1),
        .bookings_valid_2(scheduler_bookings_valid_2),
        .bookings_port_2(scheduler_bookings_port_2),
        .bookings_lane_2(scheduler_bookings_lane_2),
        .bookings_valid_3(scheduler_bookings_valid_3),
        .bookings_port_3(scheduler_bookings_port_3),
        .bookings_lane_3(scheduler_bookings_lane_3),
        .fates_urgent_0(scheduler_fates_urgent_0),
        .fates_discard_0(scheduler_fates_discard_0),
        .fates_urgent_1(scheduler_fates_urgent_1),
        .fates_discard_1(scheduler_fates_discard_1),
        .fates_urgent_2(scheduler_fates_urgent_2),
        .fates_discard_2(scheduler_fates_discard_2),
        .fates_urgent_3(scheduler_fates_urgent_3),
        .fates_discard_3(scheduler_fates_discard_3),
        .events_0(scheduler_events_0),
        .events_1(scheduler_events_1),
        .events_2(scheduler_events_2),
        .events_3(scheduler_events_3)
    );

    crosslane_crossbar crossbar (
        .words_in_valid_0(ingress_0_word_valid),
        .words_in_last_0(ingress_0_word_last),
        .words_in_bad_0(ingress_0_word_bad),
        .words_in_data_0(ingress_0_word_data),
        .words_in_valid_1(ingress_1_word_valid),
        .words_in_last_1(ingress_1_word_last),
        .words_in_bad_1(ingress_1_word_bad),
        .words_in_data_1(ingress_1_word_data),
        .words_in_valid_2(ingress_2_word_valid),
        .words_in_last_2(ingress_2_word_last),
        .words_in_bad_2(ingress_2_word_bad),
        .words_in_data_2(ingress_2_word_data),
        .words_in_valid_3(ingress_3_word_valid),
        .words_in_last_3(ingress_3_word_last),
        .words_in_bad_3(ingress_3_word_bad),
        .words_in_data_3(ingress_3_word_data),
        .tickets_in_span_0(ingress_0_ticket_span),
        .tickets_in_blocks_0(ingress_0_ticket_blocks),
        .tickets_in_markable_0(ingress_0_ticket_markable),
        .tickets_in_multicast_0(ingress_0_ticket_multicast),
        .tickets_in_span_1(ingress_1_ticket_span),
        .tickets_in_blocks_1(ingress_1_ticket_blocks),
        .tickets_in_markable_1(ingress_1_ticket_markable),
        .tickets_in_multicast_1(ingress_1_ticket_multicast),
        .tickets_in_span_2(ingress_2_ticket_span),
        .tickets_in_blocks_2(ingress_2_ticket_blocks),
        .tickets_in_markable_2(ingress_2_ticket_markable),
        .tickets_in_multicast_2(ingress_2_ticket_multicast),
        .tickets_in_span_3(ingress_3_ticket_span),
        .tickets_in_blocks_3(ingress_3_ticket_blocks),
        .tickets_in_markable_3(ingress_3_ticket_markable),
        .tickets_in_multicast_3(ingress_3_ticket_multicast),
        .started_in_0(ingress_0_started),
        .started_in_1(ingress_1_started),
        .started_in_2(ingress_2_started),
        .started_in_3(ingress_3_started),
        .sources_0(egress_0_source),
        .sources_1(egress_1_source),
        .sources_2(egress_2_source),
        .sources_3(egress_3_source),
        .steering_pairs_0(egress_0_steering_pairs),
        .steering_seconds_0(egress_0_steering_seconds),
        .steering_pairs_1(egress_1_steering_pairs),
        .steering_seconds_1(egress_1_steering_seconds),
        .steering_pairs_2(egress_2_steering_pairs),
        .steering_seconds_2(egress_2_steering_seconds),
        .steering_pairs_3(egress_3_steering_pairs),
        .steering_seconds_3(egress_3_steering_seconds),
        .booked_0(egress_0_booked),
        .booked_1(egress_1_booked),
        .booked_2(egress_2_booked),
        .booked_3(egress_3_booked),
        .words_out_valid_0(crossbar_words_out_valid_0),
        .words_out_last_0(crossbar_words_out_last_0),
        .words_out_bad_0(crossbar_words_out_bad_0),
        .words_out_data_0(crossbar_words_out_data_0),
        .words_out_valid_1(crossbar_words_out_valid_1),
        .words_out_last_1(crossbar_words_out_last_1),
        .words_out_bad_1(crossbar_words_out_bad_1),
        .words_out_data_1(crossbar_words_out_data_1),
        .words_out_valid_2(crossbar_words_out_valid_2),
        .words_out_last_2(crossbar_words_out_last_2),
        .words_out_bad_2(crossbar_words_out_bad_2),
        .words_out_data_2(crossbar_words_out_data_2),
        .words_out_valid_3(crossbar_words_out_valid_3),
        .words_out_last_3(crossbar_words_out_last_3),
        .words_out_bad_3(crossbar_words_out_bad_3),
        .words_out_data_3(crossbar_words_out_data_3),
        .tickets_out_span_0(crossbar_tickets_out_span_0),
        .tickets_out_blocks_0(crossbar_tickets_out_blocks_0),
        .tickets_out_markable_0(crossbar_tickets_out_markable_0),
        .tickets_out_multicast_0(crossbar_tickets_out_multicast_0),
        .tickets_out_span_1(crossbar_tickets_out_span_1),
        .tickets_out_blocks_1(crossbar_tickets_out_blocks_1),
        .tickets_out_markable_1(crossbar_tickets_out_markable_1),
        .tickets_out_multicast_1(crossbar_tickets_out_multicast_1),
        .tickets_out_span_2(crossbar_tickets_out_span_2),
        .tickets_out_blocks_2(crossbar_tickets_out_blocks_2),
        .tickets_out_markable_2(crossbar_tickets_out_markable_2),
        .tickets_out_multicast_2(crossbar_tickets_out_multicast_2),
        .tickets_out_span_3(crossbar_tickets_out_span_3),
        .tickets_out_blocks_3(crossbar_tickets_out_blocks_3),
        .tickets_out_markable_3(crossbar_tickets_out_markable_3),
        .tickets_out_multicast_3(crossbar_tickets_out_multicast_3),
        .started_out_0(crossbar_started_out_0),
        .started_out_1(crossbar_started_out_1),
        .started_out_2(crossbar_started_out_2),
        .started_out_3(crossbar_started_out_3)
    );

    crosslane_egress egress_0 (
        .clock(clock),
        .restart(sweeper_restart),
        .sweep_active(sweeper_sweep_active),
        .sweep_index(sweeper_sweep_index),
        .sweep_advertise(sweeper_sweep_advertise),
        .port(2'd0),
        .message(rx_control_0),
        .tx_valid(egress_0_tx_valid),
        .tx_last(egress_0_tx_last),
        .tx_bad(egress_0_tx_bad),
        .tx_data(egress_0_tx_data),
        .open(egress_0_open),
        .outlook_soon(egress_0_outlook_soon),
        .outlook_delay(egress_0_outlook_delay),
        .sample(scheduler_sample),
        .picked(scheduler_picked_0),
        .booking_valid(scheduler_bookings_valid_0),
        .booking_port(scheduler_bookings_port_0),
        .booking_lane(scheduler_bookings_lane_0),
        .fate_urgent(scheduler_fates_urgent_0),
        .fate_discard(scheduler_fates_discard_0),
        .blocks(egress_0_blocks),
        .opening(egress_0_opening),
        .events(egress_0_events),
        .length(egress_0_length),
        .ticket_span(crossbar_tickets_out_span_0),
        .ticket_blocks(crossbar_tickets_out_blocks_0),
        .ticket_markable(crossbar_tickets_out_markable_0),
        .ticket_multicast(crossbar_tickets_out_multicast_0),
        .started(crossbar_started_out_0),
        .booked(egress_0_booked),
        .source(egress_0_source),
        .steering_pairs(egress_0_steering_pairs),
        .steering_seconds(egress_0_steering_seconds),
        .word_valid(crossbar_words_out_valid_0),
        .word_last(crossbar_words_out_last_0),
        .word_bad(crossbar_words_out_bad_0),
        .word_data(crossbar_words_out_data_0)
    );

    crosslane_egress egress_1 (
        .clock(clock),
        .restart(sweeper_restart),
        .sweep_active(sweeper_sweep_active),
        .sweep_index(sweeper_sweep_index),
        .sweep_advertise(sweeper_sweep_advertise),
        .port(2'd1),
        .message(rx_control_1),
        .tx_valid(egress_1_tx_valid),
        .tx_last(egress_1_tx_last),
        .tx_bad(egress_1_tx_bad),
        .tx_data(egress_1_tx_data),
        .open(egress_1_open),
        .outlook_soon(egress_1_outlook_soon),
        .outlook_delay(egress_1_outlook_delay),
        .sample(scheduler_sample),
        .picked(scheduler_picked_1),
        .booking_valid(scheduler_bookings_valid_1),
        .booking_port(scheduler_bookings_port_1),
        .booking_lane(scheduler_bookings_lane_1),
        .fate_urgent(scheduler_fates_urgent_1),
        .fate_discard(scheduler_fates_discard_1),
        .blocks(egress_1_blocks),
        .opening(egress_1_opening),
        .events(egress_1_events),
        .length(egress_1_length),
        .ticket_span(crossbar_tickets_out_span_1),
        .ticket_blocks(crossbar_tickets_out_blocks_1),
        .ticket_markable(crossbar_tickets_out_markable_1),
        .ticket_multicast(crossbar_tickets_out_multicast_1),
        .started(crossbar_started_out_1),
        .booked(egress_1_booked),
        .source(egress_1_source),
        .steering_pairs(egress_1_steering_pairs),
        .steering_seconds(egress_1_steering_seconds),
        .word_valid(crossbar_words_out_valid_1),
        .word_last(crossbar_words_out_last_1),
        .word_bad(crossbar_words_out_bad_1),
        .word_data(crossbar_words_out_data_1)
    );

    crosslane_egress egress_2 (
        .clock(clock),
        .restart(sweeper_restart),
        .sweep_active(sweeper_sweep_active),
        .sweep_index(sweeper_sweep_index),
        .sweep_advertise(sweeper_sweep_advertise),
        .port(2'd2),
        .message(rx_control_2),
        .tx_valid(egress_2_tx_valid),
        .tx_last(egress_2_tx_last),
        .tx_bad(egress_2_tx_bad),
        .tx_data(egress_2_tx_data),
        .open(egress_2_open),
        .outlook_soon(egress_2_outlook_soon),
        .outlook_delay(egress_2_outlook_delay),
        .sample(scheduler_sample),
        .picked(scheduler_picked_2),
        .booking_valid(scheduler_bookings_valid_2),
        .booking_port(scheduler_bookings_port_2),
        .booking_lane(scheduler_bookings_lane_2),
        .fate_urgent(scheduler_fates_urgent_2),
        .fate_discard(scheduler_fates_discard_2),
        .blocks(egress_2_blocks),
        .opening(egress_2_opening),
        .events(egress_2_events),
        .length(egress_2_length),
        .ticket_span(crossbar_tickets_out_span_2),
        .ticket_blocks(crossbar_tickets_out_blocks_2),
        .ticket_markable(crossbar_tickets_out_markable_2),
        .ticket_multicast(crossbar_tickets_out_multicast_2),
        .started(crossbar_started_out_2),
        .booked(egress_2_booked),
        .source(egress_2_source),
        .steering_pairs(egress_2_steering_pairs),
        .steering_seconds(egress_2_steering_seconds),
        .word_valid(crossbar_words_out_valid_2),
        .word_last(crossbar_words_out_last_2),
        .word_bad(crossbar_words_out_bad_2),
        .word_data(crossbar_words_out_data_2)
    );

    crosslane_egress egress_3 (
        .clock(clock),
        .restart(sweeper_restart),
        .sweep_active(sweeper_sweep_active),
        .sweep_index(sweeper_sweep_index),
        .sweep_advertise(sweeper_sweep_advertise),
        .port(2'd3),
        .message(rx_control_3),
        .tx_valid(egress_3_tx_valid),
        .tx_last(egress_3_tx_last),
        .tx_bad(egress_3_tx_bad),
        .tx_data(egress_3_tx_data),
        .open(egress_3_open),
        .outlook_soon(egress_3_outlook_soon),
        .outlook_delay(egress_3_outlook_delay),
        .sample(scheduler_sample),
        .picked(scheduler_picked_3),
        .booking_valid(scheduler_bookings_valid_3),
        .booking_port(scheduler_bookings_port_3),
        .booking_lane(scheduler_bookings_lane_3),
        .fate_urgent(scheduler_fates_urgent_3),
        .fate_discard(scheduler_fates_discard_3),
        .blocks(egress_3_blocks),
        .opening(egress_3_opening),
        .events(egress_3_events),
        .length(egress_3_length),
        .ticket_span(crossbar_tickets_out_span_3),
        .ticket_blocks(crossbar_tickets_out_blocks_3),
        .ticket_markable(crossbar_tickets_out_markable_3),
        .ticket_multicast(crossbar_tickets_out_multicast_3),
        .started(crossbar_started_out_3),
        .booked(egress_3_booked),
        .source(egress_3_source),
        .steering_pairs(egress_3_steering_pairs),
        .steering_seconds(egress_3_steering_seconds),
        .word_valid(crossbar_words_out_valid_3),
        .word_last(crossbar_words_out_last_3),
        .word_bad(crossbar_words_out_bad_3),
        .word_data(crossbar_words_out_data_3)
    );

    assign ready = sweeper_ready;
    assign tx_valid_0 = egress_0_tx_valid;
    assign tx_last_0 = egress_0_tx_last;
    assign tx_bad_0 = egress_0_tx_bad;
    assign tx_data_0 = egress_0_tx_data;
    assign tx_valid_1 = egress_1_tx_valid;
    assign tx_last_1 = egress_1_tx_last;
    assign tx_bad_1 = egress_1_tx_bad;
    assign tx_data_1 = egress_1_tx_data;
    assign tx_valid_2 = egress_2_tx_valid;
    assign tx_last_2 = egress_2_tx_last;
    assign tx_bad_2 = egress_2_tx_bad;
    assign tx_data_2 = egress_2_tx_data;
    assign tx_valid_3 = egress_3_tx_valid;
    assign tx_last_3 = egress_3_tx_last;
    assign tx_bad_3 = egress_3_tx_bad;
    assign tx_data_3 = egress_3_tx_data;
    assign tx_control_0 = ingress_0_message;
    assign tx_control_1 = ingress_1_message;
    assign tx_control_2 = ingress_2_message;
    assign tx_control_3 = ingress_3_message;
    assign s_axil_awready = bus_write_ready;
    assign s_axil_wready = bus_write_ready;
    assign s_axil_bvalid = bus_bvalid;
    assign s_axil_bresp = bus_bresp;
    assign s_axil_arready = bus_read_ready;
    assign s_axil_rvalid = bus_rvalid;
    assign s_axil_rdata = bus_rdata;
    assign s_axil_rresp = 2'd0;

    wire unused = &{1'b0, ingress_0_arrival_port, ingress_0_arrival_lane, ingress_0_arrival_blocks,
        ingress_1_arrival_port, ingress_1_arrival_lane, ingress_1_arrival_blocks,
        ingress_2_arrival_port, ingress_2_arrival_lane, ingress_2_arrival_blocks,
        ingress_3_arrival_port, ingress_3_arrival_lane, ingress_3_arrival_blocks, scheduler_running,
        egress_0_opening, egress_1_opening, egress_2_opening, egress_3_opening};
endmodule

// An output: counts credit, marks congestion, and sends what the crossbar brings.
module crosslane_egress (
    input wire clock,
    // The cycle after reset.
    input wire restart,
    // The rest of reset.
    input wire sweep_active,
    input wire [6:0] sweep_index,
    input wire sweep_advertise,
    // This output.
    input wire [1:0] port,
    // The control pins, which bring credit.
    input wire [31:0] message,
    // The data pins.
    output wire tx_valid,
    output wire tx_last,
    output wire tx_bad,
    output wire [63:0] tx_data,
    // The lanes with credit.
    output wire open,
    // When this output will be free.
    output wire outlook_soon,
    output wire [1:0] outlook_delay,
    // The first cycle of a round.
    input wire sample,
    // After sample: the lane that competes in this round.
    input wire picked,
    // At m: the input and lane of the next packet.
    input wire booking_valid,
    input wire [1:0] booking_port,
    input wire booking_lane,
    // From m: what becomes of it.
    input wire fate_urgent,
    input wire fate_discard,
    // At m+2: its credit.
    output reg [2:0] blocks,
    // Its first word is on the pins in the next cycle.
    output wire opening,
    // With a first word: a bit for each event.
    output reg [16:0] events,
    // With a first word: its PktLen.
    output wire [10:0] length,
    // The booked input's packet.
    input wire [5:0] ticket_span,
    input wire [2:0] ticket_blocks,
    input wire ticket_markable,
    input wire ticket_multicast,
    // The booked input is at s+1.
    input wire started,
    // From m+1: a bit for the booked input.
    output wire [3:0] booked,
    // A bit for the input to take words from.
    output wire [3:0] source,
    // The same, for as long as its data count.
    output wire [1:0] steering_pairs,
    output wire steering_seconds,
    // Its word.
    input wire word_valid,
    input wire word_last,
    input wire word_bad,
    input wire [63:0] word_data
);
    reg markable;
    reg backlogged;
    reg spends;
    wire charge_late;
    wire timer_outlook_soon;
    wire [1:0] timer_outlook_delay;
    wire credits_open;
    wire credits_exhausted;
    wire [3:0] transmitter_booked;
    wire [3:0] transmitter_source;
    wire [1:0] transmitter_steering_pairs;
    wire transmitter_steering_seconds;
    wire transmitter_tx_valid;
    wire transmitter_tx_last;
    wire transmitter_tx_bad;
    wire [63:0] transmitter_tx_data;
    wire transmitter_opening;
    wire [10:0] transmitter_length;

    crosslane_delay charge (
        .clock(clock),
        .early(booking_valid),
        .late(charge_late)
    );

    crosslane_port_timer timer (
        .clock(clock),
        .clear(sweep_active),
        .matched(booking_valid),
        .span(ticket_span),
        .outlook_soon(timer_outlook_soon),
        .outlook_delay(timer_outlook_delay)
    );

    crosslane_credits credits (
        .clock(clock),
        .restart(restart),
        .sweep_active(sweep_active),
        .sweep_index(sweep_index),
        .sweep_advertise(sweep_advertise),
        .message(message),
        .charge(charge_late && spends),
        .lane(booking_lane),
        .blocks(blocks),
        .open(credits_open),
        .exhausted(credits_exhausted)
    );

    crosslane_transmitter transmitter (
        .clock(clock),
        .clear(sweep_active),
        .booking_valid(booking_valid),
        .booking_port(booking_port),
        .booking_lane(booking_lane),
        .fate_urgent(fate_urgent),
        .fate_discard(fate_discard),
        .started(started),
        .mark(1'b0),
        .booked(transmitter_booked),
        .source(transmitter_source),
        .steering_pairs(transmitter_steering_pairs),
        .steering_seconds(transmitter_steering_seconds),
        .word_valid(word_valid),
        .word_last(word_last),
        .word_bad(word_bad),
        .word_data(word_data),
        .tx_valid(transmitter_tx_valid),
        .tx_last(transmitter_tx_last),
        .tx_bad(transmitter_tx_bad),
        .tx_data(transmitter_tx_data),
        .opening(transmitter_opening),
        .length(transmitter_length)
    );

    assign tx_valid = transmitter_tx_valid;
    assign tx_last = transmitter_tx_last;
    assign tx_bad = transmitter_tx_bad;
    assign tx_data = transmitter_tx_data;
    assign open = credits_open;
    assign outlook_soon = timer_outlook_soon;
    assign outlook_delay = timer_outlook_delay;
    assign opening = transmitter_opening;
    assign length = transmitter_length;
    assign booked = transmitter_booked;
    assign source = transmitter_source;
    assign steering_pairs = transmitter_steering_pairs;
    assign steering_seconds = transmitter_steering_seconds;

    always @(posedge clock) begin
        blocks <= ticket_blocks;
        if (transmitter_opening) events <= 17'd49152;
        else events <= 17'd0;
        markable <= ticket_markable && !fate_urgent && !fate_discard;
        backlogged <= !ticket_multicast && !fate_urgent;
        spends <= !fate_urgent && !fate_discard;
    end

    wire unused = &{1'b0, port, sample, picked, markable, backlogged, credits_exhausted};
endmodule

// Holds an output's crossbar path for a packet, and rewrites its lane and FECN. Takes one cycle.
//
// The ICRC covers neither field, so it stays valid.
module crosslane_transmitter (
    input wire clock,
    // Reset.
    input wire clear,
    // At m: the input and lane of the next packet.
    input wire booking_valid,
    input wire [1:0] booking_port,
    input wire booking_lane,
    // From m: what becomes of it.
    input wire fate_urgent,
    input wire fate_discard,
    // The booked input is at s+1.
    input wire started,
    // At s+2: mark the packet.
    input wire mark,
    // From m+1: a bit for the booked input.
    output reg [3:0] booked,
    // A bit for the input to take words from, while its packet lasts.
    output reg [3:0] source,
    // The same, until a damaged word: the rest of its packet is zeros.
    output reg [1:0] steering_pairs,
    output reg steering_seconds,
    // Its word.
    input wire word_valid,
    input wire word_last,
    input wire word_bad,
    input wire [63:0] word_data,
    // The data pins.
    output reg tx_valid,
    output reg tx_last,
    output reg tx_bad,
    output reg [63:0] tx_data,
    // A first word is on them in the next cycle.
    output wire opening,
    // With a first word: its PktLen.
    output wire [10:0] length
);
    reg expecting;
    reg discarding;
    wire sending;
    wire [47:0] lrh;
    reg first;
    wire [8:0] head;
    wire [3:0] lane;
    // Bit n is set if FECN falls in the nth word from now, without and with a GRH.
    wire [1:0] local_due;
    wire [6:0] global_due;
    reg local_later;
    reg [5:0] global_later;
    wire [63:0] rewritten;

    assign opening = sending && first;
    assign length = {lrh[34:32], lrh[47:40]};
    assign sending = !clear && !discarding;
    assign lrh = tx_data[47:0];
    assign head = word_data[8:0];
    assign lane = first ? ({3'd0, booking_lane} | (fate_urgent ? 4'd15 : 4'd0)) : head[7:4];
    assign local_due = first ? {(mark && !head[8]), 1'b0} : {1'b0, local_later};
    assign global_due = first ? {(mark && head[8]), 6'd0} : {1'b0, global_later};
    assign rewritten = {word_data[63:40], (word_data[39] || local_due[0]), word_data[38:0]};

    always @(posedge clock) begin
        booked <= 4'd1 << booking_port;
        if (expecting && started) source <= booked;
        else if (word_last || clear) source <= 4'd0;
        if (expecting && started) steering_pairs <= 2'd1 << booking_port[1];
        else if (word_bad) steering_pairs <= 2'd0;
        if (expecting && started) steering_seconds <= booking_port[0];
        else if (word_bad) steering_seconds <= 1'b0;
        tx_valid <= sending && word_valid;
        tx_last <= sending && word_last;
        tx_bad <= sending && word_last && (word_bad || !(|steering_pairs));
        tx_data <= {rewritten[63:40], (rewritten[39] || global_due[0]), rewritten[38:8], lane[3],
            lane[2], lane[1], lane[0], rewritten[3:0]};
        expecting <= !clear && (booking_valid || (expecting && !started));
        if (expecting && started) discarding <= fate_discard;
        first <= expecting && started;
        local_later <= local_due[1];
        global_later <= global_due[6:1];
    end

    wire unused = &{1'b0, lrh[31:0], lrh[39:35], head[3:0], rewritten[7:4]};
endmodule

// An output's credit counters, modulo 4096. A lane is open if it could send the largest packet.
//
// That takes one comparison a lane, and keeps small packets from starving large ones.
module crosslane_credits (
    input wire clock,
    // The cycle after reset. Limits count from then on, as a neighbour may be ready first.
    input wire restart,
    // The rest of reset.
    input wire sweep_active,
    input wire [6:0] sweep_index,
    input wire sweep_advertise,
    // The control pins.
    input wire [31:0] message,
    // At m+2: a packet is charged.
    input wire charge,
    // From m: its lane.
    input wire lane,
    // At m+2: its credit.
    input wire [2:0] blocks,
    // A bit for each open lane. A charge shows at m+4, and a message after four cycles.
    output reg open,
    // A bit for each lane that its latest packet closed.
    output reg exhausted
);
    reg [19:0] heard;
    reg told_lanes;
    reg [11:0] told_limit;
    reg [11:0] limits_0;
    // For each lane, the blocks sent plus one largest packet.
    reg [11:0] needs_0;
    wire [11:0] need;
    reg [11:0] latest_need;
    wire [11:0] margins_0;
    wire covered;
    // m+3.
    reg recording;
    // m+4.
    reg charged;
    wire [11:0] recalled_data_0;

    crosslane_ram_limits_2 recalled (
        .clock(clock),
        .write(recording || sweep_active),
        .write_address(sweep_active ? sweep_index[0] : lane),
        .write_data(latest_need),
        .address_0(lane),
        .data_0(recalled_data_0)
    );

    assign need = recalled_data_0 + {9'd0, blocks};
    assign margins_0 = limits_0 - needs_0;
    assign covered = {!margins_0[11]};

    always @(posedge clock) begin
        open <= covered;
        if (sweep_active) exhausted <= 1'b0;
        else if (charged) exhausted <= (exhausted && ~(1'b1 << lane)) || (~open && (1'b1 << lane));
        heard <= message[19:0];
        if (!restart && (heard[19:16] == 4'd1)) told_lanes <= 1'b1 << heard[15:12];
        else told_lanes <= 1'b0;
        told_limit <= heard[11:0];
        if (restart) limits_0 <= 12'd0;
        else if (told_lanes) limits_0 <= told_limit;
        if (sweep_active) needs_0 <= 12'd6;
        else if (charge && (lane == 1'b0)) needs_0 <= need;
        if (sweep_active) latest_need <= 12'd6;
        else latest_need <= need;
        recording <= charge;
        charged <= recording;
    end

    wire unused = &{1'b0, sweep_index[6:1], sweep_advertise, message[31:20], margins_0[10:0]};
endmodule

// Gives each output the words of one input, and news of the next. Combinational.
//
// Data pass down a chain with one four-input LUT for each pair of inputs. Until it meets the chosen
// pair, the chain carries which of the two to take, and from there on that one's data.
module crosslane_crossbar (
    // Each input's word.
    input wire words_in_valid_0,
    input wire words_in_last_0,
    input wire words_in_bad_0,
    input wire [63:0] words_in_data_0,
    input wire words_in_valid_1,
    input wire words_in_last_1,
    input wire words_in_bad_1,
    input wire [63:0] words_in_data_1,
    input wire words_in_valid_2,
    input wire words_in_last_2,
    input wire words_in_bad_2,
    input wire [63:0] words_in_data_2,
    input wire words_in_valid_3,
    input wire words_in_last_3,
    input wire words_in_bad_3,
    input wire [63:0] words_in_data_3,
    // Each input's matched packet.
    input wire [5:0] tickets_in_span_0,
    input wire [2:0] tickets_in_blocks_0,
    input wire tickets_in_markable_0,
    input wire tickets_in_multicast_0,
    input wire [5:0] tickets_in_span_1,
    input wire [2:0] tickets_in_blocks_1,
    input wire tickets_in_markable_1,
    input wire tickets_in_multicast_1,
    input wire [5:0] tickets_in_span_2,
    input wire [2:0] tickets_in_blocks_2,
    input wire tickets_in_markable_2,
    input wire tickets_in_multicast_2,
    input wire [5:0] tickets_in_span_3,
    input wire [2:0] tickets_in_blocks_3,
    input wire tickets_in_markable_3,
    input wire tickets_in_multicast_3,
    // Each input has just started that packet.
    input wire started_in_0,
    input wire started_in_1,
    input wire started_in_2,
    input wire started_in_3,
    // For each output, a bit for the input that is sending to it, if any.
    input wire [3:0] sources_0,
    input wire [3:0] sources_1,
    input wire [3:0] sources_2,
    input wire [3:0] sources_3,
    // For each output, the input whose data it takes.
    input wire [1:0] steering_pairs_0,
    input wire steering_seconds_0,
    input wire [1:0] steering_pairs_1,
    input wire steering_seconds_1,
    input wire [1:0] steering_pairs_2,
    input wire steering_seconds_2,
    input wire [1:0] steering_pairs_3,
    input wire steering_seconds_3,
    // For each output, a bit for the input of its latest match.
    input wire [3:0] booked_0,
    input wire [3:0] booked_1,
    input wire [3:0] booked_2,
    input wire [3:0] booked_3,
    // For each output, its source's word.
    output wire words_out_valid_0,
    output wire words_out_last_0,
    output wire words_out_bad_0,
    output wire [63:0] words_out_data_0,
    output wire words_out_valid_1,
    output wire words_out_last_1,
    output wire words_out_bad_1,
    output wire [63:0] words_out_data_1,
    output wire words_out_valid_2,
    output wire words_out_last_2,
    output wire words_out_bad_2,
    output wire [63:0] words_out_data_2,
    output wire words_out_valid_3,
    output wire words_out_last_3,
    output wire words_out_bad_3,
    output wire [63:0] words_out_data_3,
    // For each output, its booked input's packet.
    output wire [5:0] tickets_out_span_0,
    output wire [2:0] tickets_out_blocks_0,
    output wire tickets_out_markable_0,
    output wire tickets_out_multicast_0,
    output wire [5:0] tickets_out_span_1,
    output wire [2:0] tickets_out_blocks_1,
    output wire tickets_out_markable_1,
    output wire tickets_out_multicast_1,
    output wire [5:0] tickets_out_span_2,
    output wire [2:0] tickets_out_blocks_2,
    output wire tickets_out_markable_2,
    output wire tickets_out_multicast_2,
    output wire [5:0] tickets_out_span_3,
    output wire [2:0] tickets_out_blocks_3,
    output wire tickets_out_markable_3,
    output wire tickets_out_multicast_3,
    // For each output, its booked input has just started.
    output wire started_out_0,
    output wire started_out_1,
    output wire started_out_2,
    output wire started_out_3
);
    // Each input's data, and the last one's again if that makes their number even.
    wire [63:0] data_0;
    wire [63:0] data_1;
    wire [63:0] data_2;
    wire [63:0] data_3;
    wire [63:0] zeros;
    // For each output, what its chains carry to each pair, and what from it.
    wire [63:0] before_0_0;
    wire [63:0] before_0_1;
    wire [63:0] before_1_0;
    wire [63:0] before_1_1;
    wire [63:0] before_2_0;
    wire [63:0] before_2_1;
    wire [63:0] before_3_0;
    wire [63:0] before_3_1;
    wire [63:0] after_0_0;
    wire [63:0] after_0_1;
    wire [63:0] after_1_0;
    wire [63:0] after_1_1;
    wire [63:0] after_2_0;
    wire [63:0] after_2_1;
    wire [63:0] after_3_0;
    wire [63:0] after_3_1;
    wire [2:0] framing_selected_0;
    wire [2:0] framing_selected_1;
    wire [2:0] framing_selected_2;
    wire [2:0] framing_selected_3;
    wire [5:0] spans_selected_0;
    wire [5:0] spans_selected_1;
    wire [5:0] spans_selected_2;
    wire [5:0] spans_selected_3;
    wire [2:0] blocks_selected_0;
    wire [2:0] blocks_selected_1;
    wire [2:0] blocks_selected_2;
    wire [2:0] blocks_selected_3;
    wire [2:0] flags_selected_0;
    wire [2:0] flags_selected_1;
    wire [2:0] flags_selected_2;
    wire [2:0] flags_selected_3;

    crosslane_lookup_framing framing (
        .values_0({words_in_bad_0, words_in_last_0, words_in_valid_0}),
        .values_1({words_in_bad_1, words_in_last_1, words_in_valid_1}),
        .values_2({words_in_bad_2, words_in_last_2, words_in_valid_2}),
        .values_3({words_in_bad_3, words_in_last_3, words_in_valid_3}),
        .selects_0(sources_0),
        .selects_1(sources_1),
        .selects_2(sources_2),
        .selects_3(sources_3),
        .selected_0(framing_selected_0),
        .selected_1(framing_selected_1),
        .selected_2(framing_selected_2),
        .selected_3(framing_selected_3)
    );

    crosslane_lookup_spans spans (
        .values_0(tickets_in_span_0),
        .values_1(tickets_in_span_1),
        .values_2(tickets_in_span_2),
        .values_3(tickets_in_span_3),
        .selects_0(booked_0),
        .selects_1(booked_1),
        .selects_2(booked_2),
        .selects_3(booked_3),
        .selected_0(spans_selected_0),
        .selected_1(spans_selected_1),
        .selected_2(spans_selected_2),
        .selected_3(spans_selected_3)
    );

    crosslane_lookup_framing blocks (
        .values_0(tickets_in_blocks_0),
        .values_1(tickets_in_blocks_1),
        .values_2(tickets_in_blocks_2),
        .values_3(tickets_in_blocks_3),
        .selects_0(booked_0),
        .selects_1(booked_1),
        .selects_2(booked_2),
        .selects_3(booked_3),
        .selected_0(blocks_selected_0),
        .selected_1(blocks_selected_1),
        .selected_2(blocks_selected_2),
        .selected_3(blocks_selected_3)
    );

    crosslane_lookup_framing flags (
        .values_0({tickets_in_multicast_0, tickets_in_markable_0, started_in_0}),
        .values_1({tickets_in_multicast_1, tickets_in_markable_1, started_in_1}),
        .values_2({tickets_in_multicast_2, tickets_in_markable_2, started_in_2}),
        .values_3({tickets_in_multicast_3, tickets_in_markable_3, started_in_3}),
        .selects_0(booked_0),
        .selects_1(booked_1),
        .selects_2(booked_2),
        .selects_3(booked_3),
        .selected_0(flags_selected_0),
        .selected_1(flags_selected_1),
        .selected_2(flags_selected_2),
        .selected_3(flags_selected_3)
    );

    assign words_out_valid_0 = framing_selected_0[0];
    assign words_out_last_0 = framing_selected_0[1];
    assign words_out_bad_0 = framing_selected_0[2];
    assign words_out_data_0 = zeros | after_0_1;
    assign words_out_valid_1 = framing_selected_1[0];
    assign words_out_last_1 = framing_selected_1[1];
    assign words_out_bad_1 = framing_selected_1[2];
    assign words_out_data_1 = zeros | after_1_1;
    assign words_out_valid_2 = framing_selected_2[0];
    assign words_out_last_2 = framing_selected_2[1];
    assign words_out_bad_2 = framing_selected_2[2];
    assign words_out_data_2 = zeros | after_2_1;
    assign words_out_valid_3 = framing_selected_3[0];
    assign words_out_last_3 = framing_selected_3[1];
    assign words_out_bad_3 = framing_selected_3[2];
    assign words_out_data_3 = zeros | after_3_1;
    assign tickets_out_span_0 = spans_selected_0;
    assign tickets_out_blocks_0 = blocks_selected_0;
    assign tickets_out_markable_0 = flags_selected_0[1];
    assign tickets_out_multicast_0 = flags_selected_0[2];
    assign tickets_out_span_1 = spans_selected_1;
    assign tickets_out_blocks_1 = blocks_selected_1;
    assign tickets_out_markable_1 = flags_selected_1[1];
    assign tickets_out_multicast_1 = flags_selected_1[2];
    assign tickets_out_span_2 = spans_selected_2;
    assign tickets_out_blocks_2 = blocks_selected_2;
    assign tickets_out_markable_2 = flags_selected_2[1];
    assign tickets_out_multicast_2 = flags_selected_2[2];
    assign tickets_out_span_3 = spans_selected_3;
    assign tickets_out_blocks_3 = blocks_selected_3;
    assign tickets_out_markable_3 = flags_selected_3[1];
    assign tickets_out_multicast_3 = flags_selected_3[2];
    assign started_out_0 = flags_selected_0[0];
    assign started_out_1 = flags_selected_1[0];
    assign started_out_2 = flags_selected_2[0];
    assign started_out_3 = flags_selected_3[0];
    assign data_0 = words_in_data_0;
    assign data_1 = words_in_data_1;
    assign data_2 = words_in_data_2;
    assign data_3 = words_in_data_3;
    assign zeros = 64'd0;
    assign before_0_0 = steering_seconds_0 ? ~zeros : 64'd0;
    assign before_0_1 = after_0_0;
    assign before_1_0 = steering_seconds_1 ? ~zeros : 64'd0;
    assign before_1_1 = after_1_0;
    assign before_2_0 = steering_seconds_2 ? ~zeros : 64'd0;
    assign before_2_1 = after_2_0;
    assign before_3_0 = steering_seconds_3 ? ~zeros : 64'd0;
    assign before_3_1 = after_3_0;
    assign after_0_0 = steering_pairs_0[0] ? ((data_0 & ~before_0_0) | (data_1 & before_0_0)) :
        before_0_0;
    assign after_0_1 = steering_pairs_0[1] ? ((data_2 & ~before_0_1) | (data_3 & before_0_1)) :
        before_0_1;
    assign after_1_0 = steering_pairs_1[0] ? ((data_0 & ~before_1_0) | (data_1 & before_1_0)) :
        before_1_0;
    assign after_1_1 = steering_pairs_1[1] ? ((data_2 & ~before_1_1) | (data_3 & before_1_1)) :
        before_1_1;
    assign after_2_0 = steering_pairs_2[0] ? ((data_0 & ~before_2_0) | (data_1 & before_2_0)) :
        before_2_0;
    assign after_2_1 = steering_pairs_2[1] ? ((data_2 & ~before_2_1) | (data_3 & before_2_1)) :
        before_2_1;
    assign after_3_0 = steering_pairs_3[0] ? ((data_0 & ~before_3_0) | (data_1 & before_3_0)) :
        before_3_0;
    assign after_3_1 = steering_pairs_3[1] ? ((data_2 & ~before_3_1) | (data_3 & before_3_1)) :
        before_3_1;
endmodule

// For each taker, the one of several narrow values that its bit selects, or zero. Combinational.
//
// Its gates are grouped by bit of the result, so that a simulator needs one operation for each bit
// instead of one for each value.
module crosslane_lookup_spans (
    // The values.
    input wire [5:0] values_0,
    input wire [5:0] values_1,
    input wire [5:0] values_2,
    input wire [5:0] values_3,
    // For each taker, a bit for each value; at most one is set.
    input wire [3:0] selects_0,
    input wire [3:0] selects_1,
    input wire [3:0] selects_2,
    input wire [3:0] selects_3,
    // What each taker gets.
    output wire [5:0] selected_0,
    output wire [5:0] selected_1,
    output wire [5:0] selected_2,
    output wire [5:0] selected_3
);
    // For each bit, the values that have it set.
    wire [3:0] planes_0;
    wire [3:0] planes_1;
    wire [3:0] planes_2;
    wire [3:0] planes_3;
    wire [3:0] planes_4;
    wire [3:0] planes_5;

    assign selected_0 = {(|(selects_0 & planes_5)), (|(selects_0 & planes_4)), (|(selects_0 &
        planes_3)), (|(selects_0 & planes_2)), (|(selects_0 & planes_1)), (|(selects_0 &
        planes_0))};
    assign selected_1 = {(|(selects_1 & planes_5)), (|(selects_1 & planes_4)), (|(selects_1 &
        planes_3)), (|(selects_1 & planes_2)), (|(selects_1 & planes_1)), (|(selects_1 &
        planes_0))};
    assign selected_2 = {(|(selects_2 & planes_5)), (|(selects_2 & planes_4)), (|(selects_2 &
        planes_3)), (|(selects_2 & planes_2)), (|(selects_2 & planes_1)), (|(selects_2 &
        planes_0))};
    assign selected_3 = {(|(selects_3 & planes_5)), (|(selects_3 & planes_4)), (|(selects_3 &
        planes_3)), (|(selects_3 & planes_2)), (|(selects_3 & planes_1)), (|(selects_3 &
        planes_0))};
    assign planes_0 = {values_3[0], values_2[0], values_1[0], values_0[0]};
    assign planes_1 = {values_3[1], values_2[1], values_1[1], values_0[1]};
    assign planes_2 = {values_3[2], values_2[2], values_1[2], values_0[2]};
    assign planes_3 = {values_3[3], values_2[3], values_1[3], values_0[3]};
    assign planes_4 = {values_3[4], values_2[4], values_1[4], values_0[4]};
    assign planes_5 = {values_3[5], values_2[5], values_1[5], values_0[5]};
endmodule

// For each taker, the one of several narrow values that its bit selects, or zero. Combinational.
//
// Its gates are grouped by bit of the result, so that a simulator needs one operation for each bit
// instead of one for each value.
module crosslane_lookup_framing (
    // The values.
    input wire [2:0] values_0,
    input wire [2:0] values_1,
    input wire [2:0] values_2,
    input wire [2:0] values_3,
    // For each taker, a bit for each value; at most one is set.
    input wire [3:0] selects_0,
    input wire [3:0] selects_1,
    input wire [3:0] selects_2,
    input wire [3:0] selects_3,
    // What each taker gets.
    output wire [2:0] selected_0,
    output wire [2:0] selected_1,
    output wire [2:0] selected_2,
    output wire [2:0] selected_3
);
    // For each bit, the values that have it set.
    wire [3:0] planes_0;
    wire [3:0] planes_1;
    wire [3:0] planes_2;

    assign selected_0 = {(|(selects_0 & planes_2)), (|(selects_0 & planes_1)), (|(selects_0 &
        planes_0))};
    assign selected_1 = {(|(selects_1 & planes_2)), (|(selects_1 & planes_1)), (|(selects_1 &
        planes_0))};
    assign selected_2 = {(|(selects_2 & planes_2)), (|(selects_2 & planes_1)), (|(selects_2 &
        planes_0))};
    assign selected_3 = {(|(selects_3 & planes_2)), (|(selects_3 & planes_1)), (|(selects_3 &
        planes_0))};
    assign planes_0 = {values_3[0], values_2[0], values_1[0], values_0[0]};
    assign planes_1 = {values_3[1], values_2[1], values_1[1], values_0[1]};
    assign planes_2 = {values_3[2], values_2[2], values_1[2], values_0[2]};
endmodule

// Matches inputs to outputs in rounds, a packet at a time.
//
// A port joins a round if it will be free before the next round's packets could start, and sits out
// the round after a match.
module crosslane_scheduler (
    input wire clock,
    // Reset.
    input wire sweep_active,
    input wire [6:0] sweep_index,
    input wire sweep_advertise,
    // The switch has finished its reset.
    input wire ready,
    // Each output's pin: while it is low, packets are discarded.
    input wire link_up_0,
    input wire link_up_1,
    input wire link_up_2,
    input wire link_up_3,
    // Each output's pin: while it is high, none is sent.
    input wire hold_0,
    input wire hold_1,
    input wire hold_2,
    input wire hold_3,
    // Each output's registers.
    input wire [7:0] rules_high_limit_0,
    input wire [4:0] rules_lifetime_0,
    input wire [2:0] rules_stall_count_0,
    input wire [7:0] rules_high_limit_1,
    input wire [4:0] rules_lifetime_1,
    input wire [2:0] rules_stall_count_1,
    input wire [7:0] rules_high_limit_2,
    input wire [4:0] rules_lifetime_2,
    input wire [2:0] rules_stall_count_2,
    input wire [7:0] rules_high_limit_3,
    input wire [4:0] rules_lifetime_3,
    input wire [2:0] rules_stall_count_3,
    // Writes each output's lane tables.
    input wire [1:0] writes_tables_0,
    input wire writes_entry_0,
    input wire writes_lanes_0,
    input wire [7:0] writes_spare_0,
    input wire [1:0] writes_tables_1,
    input wire writes_entry_1,
    input wire writes_lanes_1,
    input wire [7:0] writes_spare_1,
    input wire [1:0] writes_tables_2,
    input wire writes_entry_2,
    input wire writes_lanes_2,
    input wire [7:0] writes_spare_2,
    input wire [1:0] writes_tables_3,
    input wire writes_entry_3,
    input wire writes_lanes_3,
    input wire [7:0] writes_spare_3,
    // Those may favour some lanes.
    input wire weighted,
    // For each input, the output that its VL15 packet waits for, if it has one.
    input wire mail_valid_0,
    input wire [1:0] mail_port_0,
    input wire mail_lane_0,
    input wire mail_valid_1,
    input wire [1:0] mail_port_1,
    input wire mail_lane_1,
    input wire mail_valid_2,
    input wire [1:0] mail_port_2,
    input wire mail_lane_2,
    input wire mail_valid_3,
    input wire [1:0] mail_port_3,
    input wire mail_lane_3,
    // For each input and lane, the outputs that a packet waits for.
    input wire [3:0] requests_0_0,
    input wire [3:0] requests_1_0,
    input wire [3:0] requests_2_0,
    input wire [3:0] requests_3_0,
    // For each output, the lanes with credit.
    input wire credited_0,
    input wire credited_1,
    input wire credited_2,
    input wire credited_3,
    // At m+2: for each output, its packet's credit.
    input wire [2:0] blocks_0,
    input wire [2:0] blocks_1,
    input wire [2:0] blocks_2,
    input wire [2:0] blocks_3,
    // When each input will be free.
    input wire inputs_soon_0,
    input wire [1:0] inputs_delay_0,
    input wire inputs_soon_1,
    input wire [1:0] inputs_delay_1,
    input wire inputs_soon_2,
    input wire [1:0] inputs_delay_2,
    input wire inputs_soon_3,
    input wire [1:0] inputs_delay_3,
    // When each output will be free.
    input wire outputs_soon_0,
    input wire [1:0] outputs_delay_0,
    input wire outputs_soon_1,
    input wire [1:0] outputs_delay_1,
    input wire outputs_soon_2,
    input wire [1:0] outputs_delay_2,
    input wire outputs_soon_3,
    input wire [1:0] outputs_delay_3,
    // High from the first round on.
    output wire running,
    // A bit for each cycle of a round.
    output wire [3:0] phase,
    // The first cycle of a round.
    output wire sample,
    // After sample: for each output, the lane that competes in this round.
    output wire picked_0,
    output wire picked_1,
    output wire picked_2,
    output wire picked_3,
    // At m: for each input, the output and lane to send to.
    output wire pops_valid_0,
    output wire [1:0] pops_port_0,
    output wire pops_lane_0,
    output wire pops_valid_1,
    output wire [1:0] pops_port_1,
    output wire pops_lane_1,
    output wire pops_valid_2,
    output wire [1:0] pops_port_2,
    output wire pops_lane_2,
    output wire pops_valid_3,
    output wire [1:0] pops_port_3,
    output wire pops_lane_3,
    // At m: the inputs that send their VL15 packet instead.
    output wire [3:0] urgent_pops,
    // From m: for each input, the cycles until both ports are free.
    output wire [1:0] delays_0,
    output wire [1:0] delays_1,
    output wire [1:0] delays_2,
    output wire [1:0] delays_3,
    // At m: for each output, the input and lane to take from.
    output wire bookings_valid_0,
    output wire [1:0] bookings_port_0,
    output wire bookings_lane_0,
    output wire bookings_valid_1,
    output wire [1:0] bookings_port_1,
    output wire bookings_lane_1,
    output wire bookings_valid_2,
    output wire [1:0] bookings_port_2,
    output wire bookings_lane_2,
    output wire bookings_valid_3,
    output wire [1:0] bookings_port_3,
    output wire bookings_lane_3,
    // From m: for each output, what becomes of that packet.
    output wire fates_urgent_0,
    output wire fates_discard_0,
    output wire fates_urgent_1,
    output wire fates_discard_1,
    output wire fates_urgent_2,
    output wire fates_discard_2,
    output wire fates_urgent_3,
    output wire fates_discard_3,
    // At m: for each output, a bit for each event of the round.
    output wire [16:0] events_0,
    output wire [16:0] events_1,
    output wire [16:0] events_2,
    output wire [16:0] events_3
);
    wire [3:0] soon;
    wire [3:0] called_inputs;
    wire [3:0] called_outputs;
    wire [3:0] next_round_joining;
    wire [3:0] next_round_reserved;
    wire [3:0] next_round_called;
    wire [3:0] reserving;
    reg [3:0] reserved_inputs;
    wire [3:0] rounds_phase;
    wire rounds_sample;
    wire rounds_commit;
    wire rounds_running;
    wire patrol_enforcing;
    wire patrol_arrived;
    wire patrol_lane;
    wire [1:0] patrol_inputs_0;
    wire [1:0] patrol_inputs_1;
    wire [1:0] patrol_inputs_2;
    wire [1:0] patrol_inputs_3;
    wire controls_0_accepting;
    wire controls_0_reserved;
    wire controls_0_lane;
    wire [3:0] controls_0_contenders;
    wire controls_0_urgent;
    wire controls_0_fate_urgent;
    wire controls_0_fate_discard;
    wire [16:0] controls_0_events;
    wire controls_1_accepting;
    wire controls_1_reserved;
    wire controls_1_lane;
    wire [3:0] controls_1_contenders;
    wire controls_1_urgent;
    wire controls_1_fate_urgent;
    wire controls_1_fate_discard;
    wire [16:0] controls_1_events;
    wire controls_2_accepting;
    wire controls_2_reserved;
    wire controls_2_lane;
    wire [3:0] controls_2_contenders;
    wire controls_2_urgent;
    wire controls_2_fate_urgent;
    wire controls_2_fate_discard;
    wire [16:0] controls_2_events;
    wire controls_3_accepting;
    wire controls_3_reserved;
    wire controls_3_lane;
    wire [3:0] controls_3_contenders;
    wire controls_3_urgent;
    wire controls_3_fate_urgent;
    wire controls_3_fate_discard;
    wire [16:0] controls_3_events;
    wire [3:0] arbiter_matches_0;
    wire [3:0] arbiter_matches_1;
    wire [3:0] arbiter_matches_2;
    wire [3:0] arbiter_matches_3;
    wire [3:0] arbiter_matched_inputs;
    wire [3:0] arbiter_matched_outputs;
    wire dispatcher_pops_valid_0;
    wire [1:0] dispatcher_pops_port_0;
    wire dispatcher_pops_lane_0;
    wire dispatcher_pops_valid_1;
    wire [1:0] dispatcher_pops_port_1;
    wire dispatcher_pops_lane_1;
    wire dispatcher_pops_valid_2;
    wire [1:0] dispatcher_pops_port_2;
    wire dispatcher_pops_lane_2;
    wire dispatcher_pops_valid_3;
    wire [1:0] dispatcher_pops_port_3;
    wire dispatcher_pops_lane_3;
    wire [1:0] dispatcher_delays_0;
    wire [1:0] dispatcher_delays_1;
    wire [1:0] dispatcher_delays_2;
    wire [1:0] dispatcher_delays_3;
    wire dispatcher_bookings_valid_0;
    wire [1:0] dispatcher_bookings_port_0;
    wire dispatcher_bookings_lane_0;
    wire dispatcher_bookings_valid_1;
    wire [1:0] dispatcher_bookings_port_1;
    wire dispatcher_bookings_lane_1;
    wire dispatcher_bookings_valid_2;
    wire [1:0] dispatcher_bookings_port_2;
    wire dispatcher_bookings_lane_2;
    wire dispatcher_bookings_valid_3;
    wire [1:0] dispatcher_bookings_port_3;
    wire dispatcher_bookings_lane_3;

    crosslane_rounds rounds (
        .clock(clock),
        .ready(ready),
        .phase(rounds_phase),
        .sample(rounds_sample),
        .commit(rounds_commit),
        .running(rounds_running)
    );

    crosslane_patrol patrol (
        .clock(clock),
        .running(rounds_running),
        .commit(rounds_commit),
        .weighted(weighted),
        .enforcing(patrol_enforcing),
        .arrived(patrol_arrived),
        .lane(patrol_lane),
        .inputs_0(patrol_inputs_0),
        .inputs_1(patrol_inputs_1),
        .inputs_2(patrol_inputs_2),
        .inputs_3(patrol_inputs_3)
    );

    crosslane_output_control controls_0 (
        .clock(clock),
        .sweep_active(sweep_active),
        .sweep_index(sweep_index),
        .sweep_advertise(sweep_advertise),
        .sample(rounds_sample),
        .commit(rounds_commit),
        .link_up(link_up_0),
        .hold(hold_0),
        .rules_high_limit(rules_high_limit_0),
        .rules_lifetime(rules_lifetime_0),
        .rules_stall_count(rules_stall_count_0),
        .write_tables(writes_tables_0),
        .write_entry(writes_entry_0),
        .write_lanes(writes_lanes_0),
        .write_spare(writes_spare_0),
        .codes(5'd0),
        .requests_0({requests_3_0[0], requests_2_0[0], requests_1_0[0], requests_0_0[0]}),
        .credited(credited_0),
        .accepting(controls_0_accepting),
        .visited_valid(patrol_arrived),
        .visited_port(patrol_inputs_0),
        .visited_lane(patrol_lane),
        .enforcing(patrol_enforcing),
        .reserved(controls_0_reserved),
        .next_round_joining(next_round_joining),
        .next_round_reserved(next_round_reserved),
        .next_round_called(next_round_called),
        .soon(outputs_soon_0),
        .called(called_outputs[0]),
        .lane(controls_0_lane),
        .contenders(controls_0_contenders),
        .urgent(controls_0_urgent),
        .matched(arbiter_matched_outputs[0]),
        .booking_valid(dispatcher_bookings_valid_0),
        .booking_port(dispatcher_bookings_port_0),
        .booking_lane(dispatcher_bookings_lane_0),
        .fate_urgent(controls_0_fate_urgent),
        .fate_discard(controls_0_fate_discard),
        .blocks(blocks_0),
        .events(controls_0_events)
    );

    crosslane_output_control controls_1 (
        .clock(clock),
        .sweep_active(sweep_active),
        .sweep_index(sweep_index),
        .sweep_advertise(sweep_advertise),
        .sample(rounds_sample),
        .commit(rounds_commit),
        .link_up(link_up_1),
        .hold(hold_1),
        .rules_high_limit(rules_high_limit_1),
        .rules_lifetime(rules_lifetime_1),
        .rules_stall_count(rules_stall_count_1),
        .write_tables(writes_tables_1),
        .write_entry(writes_entry_1),
        .write_lanes(writes_lanes_1),
        .write_spare(writes_spare_1),
        .codes(5'd0),
        .requests_0({requests_3_0[1], requests_2_0[1], requests_1_0[1], requests_0_0[1]}),
        .credited(credited_1),
        .accepting(controls_1_accepting),
        .visited_valid(patrol_arrived),
        .visited_port(patrol_inputs_1),
        .visited_lane(patrol_lane),
        .enforcing(patrol_enforcing),
        .reserved(controls_1_reserved),
        .next_round_joining(next_round_joining),
        .next_round_reserved(next_round_reserved),
        .next_round_called(next_round_called),
        .soon(outputs_soon_1),
        .called(called_outputs[1]),
        .lane(controls_1_lane),
        .contenders(controls_1_contenders),
        .urgent(controls_1_urgent),
        .matched(arbiter_matched_outputs[1]),
        .booking_valid(dispatcher_bookings_valid_1),
        .booking_port(dispatcher_bookings_port_1),
        .booking_lane(dispatcher_bookings_lane_1),
        .fate_urgent(controls_1_fate_urgent),
        .fate_discard(controls_1_fate_discard),
        .blocks(blocks_1),
        .events(controls_1_events)
    );

    crosslane_output_control controls_2 (
        .clock(clock),
        .sweep_active(sweep_active),
        .sweep_index(sweep_index),
        .sweep_advertise(sweep_advertise),
        .sample(rounds_sample),
        .commit(rounds_commit),
        .link_up(link_up_2),
        .hold(hold_2),
        .rules_high_limit(rules_high_limit_2),
        .rules_lifetime(rules_lifetime_2),
        .rules_stall_count(rules_stall_count_2),
        .write_tables(writes_tables_2),
        .write_entry(writes_entry_2),
        .write_lanes(writes_lanes_2),
        .write_spare(writes_spare_2),
        .codes(5'd0),
        .requests_0({requests_3_0[2], requests_2_0[2], requests_1_0[2], requests_0_0[2]}),
        .credited(credited_2),
        .accepting(controls_2_accepting),
        .visited_valid(patrol_arrived),
        .visited_port(patrol_inputs_2),
        .visited_lane(patrol_lane),
        .enforcing(patrol_enforcing),
        .reserved(controls_2_reserved),
        .next_round_joining(next_round_joining),
        .next_round_reserved(next_round_reserved),
        .next_round_called(next_round_called),
        .soon(outputs_soon_2),
        .called(called_outputs[2]),
        .lane(controls_2_lane),
        .contenders(controls_2_contenders),
        .urgent(controls_2_urgent),
        .matched(arbiter_matched_outputs[2]),
        .booking_valid(dispatcher_bookings_valid_2),
        .booking_port(dispatcher_bookings_port_2),
        .booking_lane(dispatcher_bookings_lane_2),
        .fate_urgent(controls_2_fate_urgent),
        .fate_discard(controls_2_fate_discard),
        .blocks(blocks_2),
        .events(controls_2_events)
    );

    crosslane_output_control controls_3 (
        .clock(clock),
        .sweep_active(sweep_active),
        .sweep_index(sweep_index),
        .sweep_advertise(sweep_advertise),
        .sample(rounds_sample),
        .commit(rounds_commit),
        .link_up(link_up_3),
        .hold(hold_3),
        .rules_high_limit(rules_high_limit_3),
        .rules_lifetime(rules_lifetime_3),
        .rules_stall_count(rules_stall_count_3),
        .write_tables(writes_tables_3),
        .write_entry(writes_entry_3),
        .write_lanes(writes_lanes_3),
        .write_spare(writes_spare_3),
        .codes(5'd0),
        .requests_0({requests_3_0[3], requests_2_0[3], requests_1_0[3], requests_0_0[3]}),
        .credited(credited_3),
        .accepting(controls_3_accepting),
        .visited_valid(patrol_arrived),
        .visited_port(patrol_inputs_3),
        .visited_lane(patrol_lane),
        .enforcing(patrol_enforcing),
        .reserved(controls_3_reserved),
        .next_round_joining(next_round_joining),
        .next_round_reserved(next_round_reserved),
        .next_round_called(next_round_called),
        .soon(outputs_soon_3),
        .called(called_outputs[3]),
        .lane(controls_3_lane),
        .contenders(controls_3_contenders),
        .urgent(controls_3_urgent),
        .matched(arbiter_matched_outputs[3]),
        .booking_valid(dispatcher_bookings_valid_3),
        .booking_port(dispatcher_bookings_port_3),
        .booking_lane(dispatcher_bookings_lane_3),
        .fate_urgent(controls_3_fate_urgent),
        .fate_discard(controls_3_fate_discard),
        .blocks(blocks_3),
        .events(controls_3_events)
    );

    crosslane_arbiter arbiter (
        .clock(clock),
        .clear(sweep_active),
        .phase(rounds_phase),
        .requests_0(controls_0_contenders),
        .requests_1(controls_1_contenders),
        .requests_2(controls_2_contenders),
        .requests_3(controls_3_contenders),
        .lanes_0(controls_0_lane),
        .lanes_1(controls_1_lane),
        .lanes_2(controls_2_lane),
        .lanes_3(controls_3_lane),
        .matches_0(arbiter_matches_0),
        .matches_1(arbiter_matches_1),
        .matches_2(arbiter_matches_2),
        .matches_3(arbiter_matches_3),
        .matched_inputs(arbiter_matched_inputs),
        .matched_outputs(arbiter_matched_outputs)
    );

    crosslane_dispatcher dispatcher (
        .clock(clock),
        .commit(rounds_commit),
        .matches_0(arbiter_matches_0),
        .matches_1(arbiter_matches_1),
        .matches_2(arbiter_matches_2),
        .matches_3(arbiter_matches_3),
        .matched_inputs(arbiter_matched_inputs),
        .matched_outputs(arbiter_matched_outputs),
        .lanes_0(controls_0_lane),
        .lanes_1(controls_1_lane),
        .lanes_2(controls_2_lane),
        .lanes_3(controls_3_lane),
        .input_delays_0(inputs_delay_0),
        .input_delays_1(inputs_delay_1),
        .input_delays_2(inputs_delay_2),
        .input_delays_3(inputs_delay_3),
        .output_delays_0(outputs_delay_0),
        .output_delays_1(outputs_delay_1),
        .output_delays_2(outputs_delay_2),
        .output_delays_3(outputs_delay_3),
        .pops_valid_0(dispatcher_pops_valid_0),
        .pops_port_0(dispatcher_pops_port_0),
        .pops_lane_0(dispatcher_pops_lane_0),
        .pops_valid_1(dispatcher_pops_valid_1),
        .pops_port_1(dispatcher_pops_port_1),
        .pops_lane_1(dispatcher_pops_lane_1),
        .pops_valid_2(dispatcher_pops_valid_2),
        .pops_port_2(dispatcher_pops_port_2),
        .pops_lane_2(dispatcher_pops_lane_2),
        .pops_valid_3(dispatcher_pops_valid_3),
        .pops_port_3(dispatcher_pops_port_3),
        .pops_lane_3(dispatcher_pops_lane_3),
        .delays_0(dispatcher_delays_0),
        .delays_1(dispatcher_delays_1),
        .delays_2(dispatcher_delays_2),
        .delays_3(dispatcher_delays_3),
        .bookings_valid_0(dispatcher_bookings_valid_0),
        .bookings_port_0(dispatcher_bookings_port_0),
        .bookings_lane_0(dispatcher_bookings_lane_0),
        .bookings_valid_1(dispatcher_bookings_valid_1),
        .bookings_port_1(dispatcher_bookings_port_1),
        .bookings_lane_1(dispatcher_bookings_lane_1),
        .bookings_valid_2(dispatcher_bookings_valid_2),
        .bookings_port_2(dispatcher_bookings_port_2),
        .bookings_lane_2(dispatcher_bookings_lane_2),
        .bookings_valid_3(dispatcher_bookings_valid_3),
        .bookings_port_3(dispatcher_bookings_port_3),
        .bookings_lane_3(dispatcher_bookings_lane_3)
    );

    assign running = rounds_running;
    assign phase = rounds_phase;
    assign sample = rounds_sample;
    assign picked_0 = controls_0_lane;
    assign picked_1 = controls_1_lane;
    assign picked_2 = controls_2_lane;
    assign picked_3 = controls_3_lane;
    assign pops_valid_0 = dispatcher_pops_valid_0;
    assign pops_port_0 = dispatcher_pops_port_0;
    assign pops_lane_0 = dispatcher_pops_lane_0;
    assign pops_valid_1 = dispatcher_pops_valid_1;
    assign pops_port_1 = dispatcher_pops_port_1;
    assign pops_lane_1 = dispatcher_pops_lane_1;
    assign pops_valid_2 = dispatcher_pops_valid_2;
    assign pops_port_2 = dispatcher_pops_port_2;
    assign pops_lane_2 = dispatcher_pops_lane_2;
    assign pops_valid_3 = dispatcher_pops_valid_3;
    assign pops_port_3 = dispatcher_pops_port_3;
    assign pops_lane_3 = dispatcher_pops_lane_3;
    assign urgent_pops = 4'd0;
    assign delays_0 = dispatcher_delays_0;
    assign delays_1 = dispatcher_delays_1;
    assign delays_2 = dispatcher_delays_2;
    assign delays_3 = dispatcher_delays_3;
    assign bookings_valid_0 = dispatcher_bookings_valid_0;
    assign bookings_port_0 = dispatcher_bookings_port_0;
    assign bookings_lane_0 = dispatcher_bookings_lane_0;
    assign bookings_valid_1 = dispatcher_bookings_valid_1;
    assign bookings_port_1 = dispatcher_bookings_port_1;
    assign bookings_lane_1 = dispatcher_bookings_lane_1;
    assign bookings_valid_2 = dispatcher_bookings_valid_2;
    assign bookings_port_2 = dispatcher_bookings_port_2;
    assign bookings_lane_2 = dispatcher_bookings_lane_2;
    assign bookings_valid_3 = dispatcher_bookings_valid_3;
    assign bookings_port_3 = dispatcher_bookings_port_3;
    assign bookings_lane_3 = dispatcher_bookings_lane_3;
    assign fates_urgent_0 = controls_0_fate_urgent;
    assign fates_discard_0 = controls_0_fate_discard;
    assign fates_urgent_1 = controls_1_fate_urgent;
    assign fates_discard_1 = controls_1_fate_discard;
    assign fates_urgent_2 = controls_2_fate_urgent;
    assign fates_discard_2 = controls_2_fate_discard;
    assign fates_urgent_3 = controls_3_fate_urgent;
    assign fates_discard_3 = controls_3_fate_discard;
    assign events_0 = controls_0_events;
    assign events_1 = controls_1_events;
    assign events_2 = controls_2_events;
    assign events_3 = controls_3_events;
    assign soon = {inputs_soon_3, inputs_soon_2, inputs_soon_1, inputs_soon_0};
    assign called_inputs = 4'd0;
    assign called_outputs = 4'd0;
    assign next_round_joining = soon & ~arbiter_matched_inputs & ~called_inputs;
    assign next_round_reserved = reserved_inputs;
    assign next_round_called = soon & ~arbiter_matched_inputs & called_inputs;
    assign reserving = (controls_0_reserved ? (4'd1 << patrol_inputs_0) : 4'd0) |
        (controls_1_reserved ? (4'd1 << patrol_inputs_1) : 4'd0) | (controls_2_reserved ? (4'd1 <<
        patrol_inputs_2) : 4'd0) | (controls_3_reserved ? (4'd1 << patrol_inputs_3) : 4'd0);

    always @(posedge clock) begin
        reserved_inputs <= reserving;
    end

    wire unused = &{1'b0, mail_valid_0, mail_port_0, mail_lane_0, mail_valid_1, mail_port_1,
        mail_lane_1, mail_valid_2, mail_port_2, mail_lane_2, mail_valid_3, mail_port_3, mail_lane_3,
        controls_0_accepting, controls_0_urgent, controls_1_accepting, controls_1_urgent,
        controls_2_accepting, controls_2_urgent, controls_3_accepting, controls_3_urgent};
endmodule

// Turns a round's matches into orders for both ports, which hold from m until their next match.
module crosslane_dispatcher (
    input wire clock,
    // The last cycle of a round.
    input wire commit,
    // A bit for each input's output.
    input wire [3:0] matches_0,
    input wire [3:0] matches_1,
    input wire [3:0] matches_2,
    input wire [3:0] matches_3,
    // The inputs that have one.
    input wire [3:0] matched_inputs,
    // The outputs that have an input.
    input wire [3:0] matched_outputs,
    // Each output's lane.
    input wire lanes_0,
    input wire lanes_1,
    input wire lanes_2,
    input wire lanes_3,
    // How long each input would keep a packet waiting.
    input wire [1:0] input_delays_0,
    input wire [1:0] input_delays_1,
    input wire [1:0] input_delays_2,
    input wire [1:0] input_delays_3,
    // How long each output would.
    input wire [1:0] output_delays_0,
    input wire [1:0] output_delays_1,
    input wire [1:0] output_delays_2,
    input wire [1:0] output_delays_3,
    // For each input, the output and lane to send to.
    output reg pops_valid_0,
    output reg [1:0] pops_port_0,
    output reg pops_lane_0,
    output reg pops_valid_1,
    output reg [1:0] pops_port_1,
    output reg pops_lane_1,
    output reg pops_valid_2,
    output reg [1:0] pops_port_2,
    output reg pops_lane_2,
    output reg pops_valid_3,
    output reg [1:0] pops_port_3,
    output reg pops_lane_3,
    // For each input, the cycles until both ports are free.
    output reg [1:0] delays_0,
    output reg [1:0] delays_1,
    output reg [1:0] delays_2,
    output reg [1:0] delays_3,
    // For each output, the input and lane to take from.
    output reg bookings_valid_0,
    output reg [1:0] bookings_port_0,
    output reg bookings_lane_0,
    output reg bookings_valid_1,
    output reg [1:0] bookings_port_1,
    output reg bookings_lane_1,
    output reg bookings_valid_2,
    output reg [1:0] bookings_port_2,
    output reg bookings_lane_2,
    output reg bookings_valid_3,
    output reg [1:0] bookings_port_3,
    output reg bookings_lane_3
);
    // For each bit of a port's number, the outputs whose input has it set.
    wire [3:0] input_planes_0;
    wire [3:0] input_planes_1;
    wire [1:0] input_of_0;
    wire [1:0] input_of_1;
    wire [1:0] input_of_2;
    wire [1:0] input_of_3;
    wire [1:0] output_of_selected_0;
    wire [1:0] output_of_selected_1;
    wire [1:0] output_of_selected_2;
    wire [1:0] output_of_selected_3;
    wire lane_of_selected_0;
    wire lane_of_selected_1;
    wire lane_of_selected_2;
    wire lane_of_selected_3;
    wire [1:0] delay_of_selected_0;
    wire [1:0] delay_of_selected_1;
    wire [1:0] delay_of_selected_2;
    wire [1:0] delay_of_selected_3;

    crosslane_lookup output_of (
        .values_0(2'd0),
        .values_1(2'd1),
        .values_2(2'd2),
        .values_3(2'd3),
        .selects_0(matches_0),
        .selects_1(matches_1),
        .selects_2(matches_2),
        .selects_3(matches_3),
        .selected_0(output_of_selected_0),
        .selected_1(output_of_selected_1),
        .selected_2(output_of_selected_2),
        .selected_3(output_of_selected_3)
    );

    crosslane_lookup_lane_of lane_of (
        .values_0(lanes_0),
        .values_1(lanes_1),
        .values_2(lanes_2),
        .values_3(lanes_3),
        .selects_0(matches_0),
        .selects_1(matches_1),
        .selects_2(matches_2),
        .selects_3(matches_3),
        .selected_0(lane_of_selected_0),
        .selected_1(lane_of_selected_1),
        .selected_2(lane_of_selected_2),
        .selected_3(lane_of_selected_3)
    );

    crosslane_lookup delay_of (
        .values_0(output_delays_0),
        .values_1(output_delays_1),
        .values_2(output_delays_2),
        .values_3(output_delays_3),
        .selects_0(matches_0),
        .selects_1(matches_1),
        .selects_2(matches_2),
        .selects_3(matches_3),
        .selected_0(delay_of_selected_0),
        .selected_1(delay_of_selected_1),
        .selected_2(delay_of_selected_2),
        .selected_3(delay_of_selected_3)
    );

    assign input_planes_0 = matches_1 | matches_3;
    assign input_planes_1 = matches_2 | matches_3;
    assign input_of_0 = {input_planes_1[0], input_planes_0[0]};
    assign input_of_1 = {input_planes_1[1], input_planes_0[1]};
    assign input_of_2 = {input_planes_1[2], input_planes_0[2]};
    assign input_of_3 = {input_planes_1[3], input_planes_0[3]};

    always @(posedge clock) begin
        pops_valid_0 <= commit && matched_inputs[0];
        if (commit && matched_inputs[0]) pops_port_0 <= output_of_selected_0;
        if (commit && matched_inputs[0]) pops_lane_0 <= lane_of_selected_0;
        pops_valid_1 <= commit && matched_inputs[1];
        if (commit && matched_inputs[1]) pops_port_1 <= output_of_selected_1;
        if (commit && matched_inputs[1]) pops_lane_1 <= lane_of_selected_1;
        pops_valid_2 <= commit && matched_inputs[2];
        if (commit && matched_inputs[2]) pops_port_2 <= output_of_selected_2;
        if (commit && matched_inputs[2]) pops_lane_2 <= lane_of_selected_2;
        pops_valid_3 <= commit && matched_inputs[3];
        if (commit && matched_inputs[3]) pops_port_3 <= output_of_selected_3;
        if (commit && matched_inputs[3]) pops_lane_3 <= lane_of_selected_3;
        if (commit && matched_inputs[0]) begin
            if (delay_of_selected_0 > input_delays_0) delays_0 <= delay_of_selected_0;
            else delays_0 <= input_delays_0;
        end
        if (commit && matched_inputs[1]) begin
            if (delay_of_selected_1 > input_delays_1) delays_1 <= delay_of_selected_1;
            else delays_1 <= input_delays_1;
        end
        if (commit && matched_inputs[2]) begin
            if (delay_of_selected_2 > input_delays_2) delays_2 <= delay_of_selected_2;
            else delays_2 <= input_delays_2;
        end
        if (commit && matched_inputs[3]) begin
            if (delay_of_selected_3 > input_delays_3) delays_3 <= delay_of_selected_3;
            else delays_3 <= input_delays_3;
        end
        bookings_valid_0 <= commit && matched_outputs[0];
        if (commit && matched_outputs[0]) bookings_port_0 <= input_of_0;
        if (commit && matched_outputs[0]) bookings_lane_0 <= lanes_0;
        bookings_valid_1 <= commit && matched_outputs[1];
        if (commit && matched_outputs[1]) bookings_port_1 <= input_of_1;
        if (commit && matched_outputs[1]) bookings_lane_1 <= lanes_1;
        bookings_valid_2 <= commit && matched_outputs[2];
        if (commit && matched_outputs[2]) bookings_port_2 <= input_of_2;
        if (commit && matched_outputs[2]) bookings_lane_2 <= lanes_2;
        bookings_valid_3 <= commit && matched_outputs[3];
        if (commit && matched_outputs[3]) bookings_port_3 <= input_of_3;
        if (commit && matched_outputs[3]) bookings_lane_3 <= lanes_3;
    end
endmodule

// For each taker, the one of several narrow values that its bit selects, or zero. Combinational.
//
// Its gates are grouped by bit of the result, so that a simulator needs one operation for each bit
// instead of one for each value.
module crosslane_lookup_lane_of (
    // The values.
    input wire values_0,
    input wire values_1,
    input wire values_2,
    input wire values_3,
    // For each taker, a bit for each value; at most one is set.
    input wire [3:0] selects_0,
    input wire [3:0] selects_1,
    input wire [3:0] selects_2,
    input wire [3:0] selects_3,
    // What each taker gets.
    output wire selected_0,
    output wire selected_1,
    output wire selected_2,
    output wire selected_3
);
    // For each bit, the values that have it set.
    wire [3:0] planes_0;

    assign selected_0 = {(|(selects_0 & planes_0))};
    assign selected_1 = {(|(selects_1 & planes_0))};
    assign selected_2 = {(|(selects_2 & planes_0))};
    assign selected_3 = {(|(selects_3 & planes_0))};
    assign planes_0 = {values_3, values_2, values_1, values_0};
endmodule

// For each taker, the one of several narrow values that its bit selects, or zero. Combinational.
//
// Its gates are grouped by bit of the result, so that a simulator needs one operation for each bit
// instead of one for each value.
module crosslane_lookup (
    // The values.
    input wire [1:0] values_0,
    input wire [1:0] values_1,
    input wire [1:0] values_2,
    input wire [1:0] values_3,
    // For each taker, a bit for each value; at most one is set.
    input wire [3:0] selects_0,
    input wire [3:0] selects_1,
    input wire [3:0] selects_2,
    input wire [3:0] selects_3,
    // What each taker gets.
    output wire [1:0] selected_0,
    output wire [1:0] selected_1,
    output wire [1:0] selected_2,
    output wire [1:0] selected_3
);
    // For each bit, the values that have it set.
    wire [3:0] planes_0;
    wire [3:0] planes_1;

    assign selected_0 = {(|(selects_0 & planes_1)), (|(selects_0 & planes_0))};
    assign selected_1 = {(|(selects_1 & planes_1)), (|(selects_1 & planes_0))};
    assign selected_2 = {(|(selects_2 & planes_1)), (|(selects_2 & planes_0))};
    assign selected_3 = {(|(selects_3 & planes_1)), (|(selects_3 & planes_0))};
    assign planes_0 = {values_3[0], values_2[0], values_1[0], values_0[0]};
    assign planes_1 = {values_3[1], values_2[1], values_1[1], values_0[1]};
endmodule

// The switch's arbiter, whichever it is.
module crosslane_arbiter (
    input wire clock,
    // Reset.
    input wire clear,
    // A bit for each cycle of a round: sample is the first, and commit the last.
    input wire [3:0] phase,
    // After sample: for each output, the inputs that ask for it.
    input wire [3:0] requests_0,
    input wire [3:0] requests_1,
    input wire [3:0] requests_2,
    input wire [3:0] requests_3,
    // After sample: the lane that each output's requests are for.
    input wire lanes_0,
    input wire lanes_1,
    input wire lanes_2,
    input wire lanes_3,
    // At commit: a bit for each input's output.
    output wire [3:0] matches_0,
    output wire [3:0] matches_1,
    output wire [3:0] matches_2,
    output wire [3:0] matches_3,
    // At commit: the inputs that have one.
    output wire [3:0] matched_inputs,
    // At commit: the outputs that have an input.
    output wire [3:0] matched_outputs
);
    wire [3:0] iterative_0_matches_0;
    wire [3:0] iterative_0_matches_1;
    wire [3:0] iterative_0_matches_2;
    wire [3:0] iterative_0_matches_3;
    wire [3:0] iterative_0_matched_inputs;
    wire [3:0] iterative_0_matched_outputs;

    crosslane_iterative iterative_0 (
        .clock(clock),
        .clear(clear),
        .phase(phase),
        .requests_0(requests_0),
        .requests_1(requests_1),
        .requests_2(requests_2),
        .requests_3(requests_3),
        .lanes_0(lanes_0),
        .lanes_1(lanes_1),
        .lanes_2(lanes_2),
        .lanes_3(lanes_3),
        .matches_0(iterative_0_matches_0),
        .matches_1(iterative_0_matches_1),
        .matches_2(iterative_0_matches_2),
        .matches_3(iterative_0_matches_3),
        .matched_inputs(iterative_0_matched_inputs),
        .matched_outputs(iterative_0_matched_outputs)
    );

    assign matches_0 = iterative_0_matches_0;
    assign matches_1 = iterative_0_matches_1;
    assign matches_2 = iterative_0_matches_2;
    assign matches_3 = iterative_0_matches_3;
    assign matched_inputs = iterative_0_matched_inputs;
    assign matched_outputs = iterative_0_matched_outputs;
endmodule

// The arbiters that iterate. They differ in which side proposes, and in how a port chooses.
module crosslane_iterative (
    input wire clock,
    // Reset.
    input wire clear,
    // A bit for each cycle of a round.
    input wire [3:0] phase,
    // After sample: for each output, the inputs that ask for it.
    input wire [3:0] requests_0,
    input wire [3:0] requests_1,
    input wire [3:0] requests_2,
    input wire [3:0] requests_3,
    // After sample: the lane that each output's requests are for.
    input wire lanes_0,
    input wire lanes_1,
    input wire lanes_2,
    input wire lanes_3,
    // At commit: a bit for each input's output.
    output wire [3:0] matches_0,
    output wire [3:0] matches_1,
    output wire [3:0] matches_2,
    output wire [3:0] matches_3,
    // At commit: the inputs that have one.
    output wire [3:0] matched_inputs,
    // At commit: the outputs that have an input.
    output wire [3:0] matched_outputs
);
    // For each side, the ports whose choice was served in the cycle before.
    wire [3:0] served_0;
    wire [3:0] served_1;
    wire [1:0] handshake_choosing;
    wire [3:0] handshake_candidates_0_0;
    wire [3:0] handshake_candidates_0_1;
    wire [3:0] handshake_candidates_0_2;
    wire [3:0] handshake_candidates_0_3;
    wire [3:0] handshake_candidates_1_0;
    wire [3:0] handshake_candidates_1_1;
    wire [3:0] handshake_candidates_1_2;
    wire [3:0] handshake_candidates_1_3;
    wire handshake_first;
    wire [3:0] handshake_matches_0;
    wire [3:0] handshake_matches_1;
    wire [3:0] handshake_matches_2;
    wire [3:0] handshake_matches_3;
    wire [3:0] handshake_matched_0;
    wire [3:0] handshake_matched_1;
    wire [3:0] turns_0_0_choice;
    wire [3:0] turns_0_1_choice;
    wire [3:0] turns_0_2_choice;
    wire [3:0] turns_0_3_choice;
    wire [3:0] turns_1_0_choice;
    wire [3:0] turns_1_1_choice;
    wire [3:0] turns_1_2_choice;
    wire [3:0] turns_1_3_choice;

    crosslane_handshake handshake (
        .clock(clock),
        .phase(phase),
        .requests_0(requests_0),
        .requests_1(requests_1),
        .requests_2(requests_2),
        .requests_3(requests_3),
        .choosing(handshake_choosing),
        .candidates_0_0(handshake_candidates_0_0),
        .candidates_0_1(handshake_candidates_0_1),
        .candidates_0_2(handshake_candidates_0_2),
        .candidates_0_3(handshake_candidates_0_3),
        .candidates_1_0(handshake_candidates_1_0),
        .candidates_1_1(handshake_candidates_1_1),
        .candidates_1_2(handshake_candidates_1_2),
        .candidates_1_3(handshake_candidates_1_3),
        .choices_0_0(turns_0_0_choice),
        .choices_0_1(turns_0_1_choice),
        .choices_0_2(turns_0_2_choice),
        .choices_0_3(turns_0_3_choice),
        .choices_1_0(turns_1_0_choice),
        .choices_1_1(turns_1_1_choice),
        .choices_1_2(turns_1_2_choice),
        .choices_1_3(turns_1_3_choice),
        .first(handshake_first),
        .matches_0(handshake_matches_0),
        .matches_1(handshake_matches_1),
        .matches_2(handshake_matches_2),
        .matches_3(handshake_matches_3),
        .matched_0(handshake_matched_0),
        .matched_1(handshake_matched_1)
    );

    crosslane_turn turns_0_0 (
        .clock(clock),
        .clear(clear),
        .candidates(handshake_candidates_0_0),
        .lane(lanes_0),
        .choice(turns_0_0_choice),
        .advance(served_0[0])
    );

    crosslane_turn turns_0_1 (
        .clock(clock),
        .clear(clear),
        .candidates(handshake_candidates_0_1),
        .lane(lanes_1),
        .choice(turns_0_1_choice),
        .advance(served_0[1])
    );

    crosslane_turn turns_0_2 (
        .clock(clock),
        .clear(clear),
        .candidates(handshake_candidates_0_2),
        .lane(lanes_2),
        .choice(turns_0_2_choice),
        .advance(served_0[2])
    );

    crosslane_turn turns_0_3 (
        .clock(clock),
        .clear(clear),
        .candidates(handshake_candidates_0_3),
        .lane(lanes_3),
        .choice(turns_0_3_choice),
        .advance(served_0[3])
    );

    crosslane_turn turns_1_0 (
        .clock(clock),
        .clear(clear),
        .candidates(handshake_candidates_1_0),
        .lane(1'b0),
        .choice(turns_1_0_choice),
        .advance(served_1[0])
    );

    crosslane_turn turns_1_1 (
        .clock(clock),
        .clear(clear),
        .candidates(handshake_candidates_1_1),
        .lane(1'b0),
        .choice(turns_1_1_choice),
        .advance(served_1[1])
    );

    crosslane_turn turns_1_2 (
        .clock(clock),
        .clear(clear),
        .candidates(handshake_candidates_1_2),
        .lane(1'b0),
        .choice(turns_1_2_choice),
        .advance(served_1[2])
    );

    crosslane_turn turns_1_3 (
        .clock(clock),
        .clear(clear),
        .candidates(handshake_candidates_1_3),
        .lane(1'b0),
        .choice(turns_1_3_choice),
        .advance(served_1[3])
    );

    assign matches_0 = handshake_matches_0;
    assign matches_1 = handshake_matches_1;
    assign matches_2 = handshake_matches_2;
    assign matches_3 = handshake_matches_3;
    assign matched_inputs = handshake_matched_1;
    assign matched_outputs = handshake_matched_0;
    assign served_0 = handshake_first ? handshake_matched_0 : 4'd0;
    assign served_1 = handshake_first ? handshake_matched_1 : 4'd0;

    wire unused = &{1'b0, handshake_choosing};
endmodule

// Chooses in round robin, with a pointer for each lane.
//
// With only one, traffic on other lanes could carry it past the same candidate every time.
module crosslane_turn (
    input wire clock,
    // Reset.
    input wire clear,
    // A bit for each candidate.
    input wire [3:0] candidates,
    // Whose pointer to use.
    input wire lane,
    // The first at or after it, in the same cycle.
    output wire [3:0] choice,
    // Moves it to one past the choice of the cycle before.
    input wire advance
);
    reg [3:0] pointers_0;
    reg [3:0] following;
    wire [3:0] round_robin_choice;
    wire [3:0] round_robin_following;

    crosslane_round_robin_round_robin round_robin (
        .requests(candidates),
        .pointer(pointers_0),
        .choice(round_robin_choice),
        .following(round_robin_following)
    );

    assign choice = round_robin_choice;

    always @(posedge clock) begin
        if (clear) pointers_0 <= 4'd0;
        else if (advance && (lane == 1'b0)) pointers_0 <= following;
        following <= round_robin_following;
    end
endmodule

// Picks the first request at or after a pointer, wrapping round. Combinational.
//
// A pointer is a mask of the positions from it upwards; 0 points at position 0.
module crosslane_round_robin_round_robin (
    // A bit for each requester.
    input wire [3:0] requests,
    // Whose turn comes first.
    input wire [3:0] pointer,
    // The request picked, if any.
    output wire [3:0] choice,
    // The pointer to one past the choice.
    output wire [3:0] following
);
    wire [3:0] ahead;
    // Stage n has the bits set that lie up to 2^n above a request.
    wire [3:0] smear_ahead_0;
    wire [3:0] smear_ahead_1;
    wire [3:0] smear_ahead_2;
    wire [3:0] smear_any_0;
    wire [3:0] smear_any_1;
    wire [3:0] smear_any_2;
    wire [3:0] above_ahead;
    wire [3:0] above_any;

    assign choice = (|ahead) ? (ahead & ~above_ahead) : (requests & ~above_any);
    assign following = (|ahead) ? above_ahead : above_any;
    assign ahead = requests & pointer;
    assign smear_ahead_0 = {ahead[2:0], 1'b0};
    assign smear_ahead_1 = smear_ahead_0 | {smear_ahead_0[2:0], 1'b0};
    assign smear_ahead_2 = smear_ahead_1 | {smear_ahead_1[1:0], 2'd0};
    assign smear_any_0 = {requests[2:0], 1'b0};
    assign smear_any_1 = smear_any_0 | {smear_any_0[2:0], 1'b0};
    assign smear_any_2 = smear_any_1 | {smear_any_1[1:0], 2'd0};
    assign above_ahead = smear_ahead_2;
    assign above_any = smear_any_2;
endmodule

// The iterations of a round: in one cycle the ports of one side propose, and in the next those of
// the other accept. Each iteration matches ports that the ones before left unmatched.
//
// Side 0 proposes and side 1 accepts. What each port chooses is decided outside.
module crosslane_handshake (
    input wire clock,
    // A bit for each cycle of a round.
    input wire [3:0] phase,
    // After sample: for each proposer, those that it could be matched with.
    input wire [3:0] requests_0,
    input wire [3:0] requests_1,
    input wire [3:0] requests_2,
    input wire [3:0] requests_3,
    // A bit for the side whose choices count in this cycle.
    output wire [1:0] choosing,
    // For each side and port, those that it chooses from.
    output wire [3:0] candidates_0_0,
    output wire [3:0] candidates_0_1,
    output wire [3:0] candidates_0_2,
    output wire [3:0] candidates_0_3,
    output wire [3:0] candidates_1_0,
    output wire [3:0] candidates_1_1,
    output wire [3:0] candidates_1_2,
    output wire [3:0] candidates_1_3,
    // The one that it chooses, in the same cycle.
    input wire [3:0] choices_0_0,
    input wire [3:0] choices_0_1,
    input wire [3:0] choices_0_2,
    input wire [3:0] choices_0_3,
    input wire [3:0] choices_1_0,
    input wire [3:0] choices_1_1,
    input wire [3:0] choices_1_2,
    input wire [3:0] choices_1_3,
    // The matches are those of the first iteration, and were chosen in the cycle before.
    output wire first,
    // At commit: for each accepter, a bit for its proposer.
    output reg [3:0] matches_0,
    output reg [3:0] matches_1,
    output reg [3:0] matches_2,
    output reg [3:0] matches_3,
    // At commit: for each side, the ports that are matched.
    output wire [3:0] matched_0,
    output wire [3:0] matched_1
);
    reg [3:0] proposals_0;
    reg [3:0] proposals_1;
    reg [3:0] proposals_2;
    reg [3:0] proposals_3;
    wire [3:0] offered;
    wire [3:0] accepted;
    // The matched ports have registers of their own, as much of the switch waits for them.
    reg [3:0] proposers;
    reg [3:0] accepters;
    wire [3:0] offers_columns_0;
    wire [3:0] offers_columns_1;
    wire [3:0] offers_columns_2;
    wire [3:0] offers_columns_3;

    crosslane_transpose offers (
        .rows_0(proposals_0),
        .rows_1(proposals_1),
        .rows_2(proposals_2),
        .rows_3(proposals_3),
        .columns_0(offers_columns_0),
        .columns_1(offers_columns_1),
        .columns_2(offers_columns_2),
        .columns_3(offers_columns_3)
    );

    assign choosing = {(|(phase[2:0] & 3'd4)), (|(phase[1:0] & 2'd2))};
    assign candidates_0_0 = requests_0;
    assign candidates_0_1 = requests_1;
    assign candidates_0_2 = requests_2;
    assign candidates_0_3 = requests_3;
    assign candidates_1_0 = offers_columns_0;
    assign candidates_1_1 = offers_columns_1;
    assign candidates_1_2 = offers_columns_2;
    assign candidates_1_3 = offers_columns_3;
    assign first = phase[3];
    assign matched_0 = proposers;
    assign matched_1 = accepters;
    assign offered = proposals_0 | proposals_1 | proposals_2 | proposals_3;
    assign accepted = choices_1_0 | choices_1_1 | choices_1_2 | choices_1_3;

    always @(posedge clock) begin
        if (phase[3]) matches_0 <= 4'd0;
        else if (choosing[1]) matches_0 <= choices_1_0;
        if (phase[3]) matches_1 <= 4'd0;
        else if (choosing[1]) matches_1 <= choices_1_1;
        if (phase[3]) matches_2 <= 4'd0;
        else if (choosing[1]) matches_2 <= choices_1_2;
        if (phase[3]) matches_3 <= 4'd0;
        else if (choosing[1]) matches_3 <= choices_1_3;
        proposals_0 <= choices_0_0;
        proposals_1 <= choices_0_1;
        proposals_2 <= choices_0_2;
        proposals_3 <= choices_0_3;
        if (phase[3]) proposers <= 4'd0;
        else if (choosing[1]) proposers <= accepted;
        if (phase[3]) accepters <= 4'd0;
        else if (choosing[1]) accepters <= offered;
    end
endmodule

// A square matrix of bits, turned over. It is only wires.
module crosslane_transpose (
    // The matrix, by row.
    input wire [3:0] rows_0,
    input wire [3:0] rows_1,
    input wire [3:0] rows_2,
    input wire [3:0] rows_3,
    // The same, by column.
    output wire [3:0] columns_0,
    output wire [3:0] columns_1,
    output wire [3:0] columns_2,
    output wire [3:0] columns_3
);
    assign columns_0 = {rows_3[0], rows_2[0], rows_1[0], rows_0[0]};
    assign columns_1 = {rows_3[1], rows_2[1], rows_1[1], rows_0[1]};
    assign columns_2 = {rows_3[2], rows_2[2], rows_1[2], rows_0[2]};
    assign columns_3 = {rows_3[3], rows_2[3], rows_1[3], rows_0[3]};
endmodule

// One output's part in a round: which lanes may compete, which does, and its packet's fate.
//
// A packet is discarded by matching it as usual, and then not sending it.
module crosslane_output_control (
    input wire clock,
    // Reset.
    input wire sweep_active,
    input wire [6:0] sweep_index,
    input wire sweep_advertise,
    // The first cycle of a round.
    input wire sample,
    // The last cycle of a round.
    input wire commit,
    // The pin: while it is low, packets are discarded.
    input wire link_up,
    // The pin: while it is high, none is sent.
    input wire hold,
    // The registers.
    input wire [7:0] rules_high_limit,
    input wire [4:0] rules_lifetime,
    input wire [2:0] rules_stall_count,
    // Writes the lane tables.
    input wire [1:0] write_tables,
    input wire write_entry,
    input wire write_lanes,
    input wire [7:0] write_spare,
    // At sample: the lifetime codes below this inspect in this round.
    input wire [4:0] codes,
    // At sample: for each lane, the inputs that wait for it.
    input wire [3:0] requests_0,
    // At sample: the lanes with credit.
    input wire credited,
    // At sample: it would take a VL15 packet.
    output wire accepting,
    // The queue that the patrol is at, valid in its first round there.
    input wire visited_valid,
    input wire [1:0] visited_port,
    input wire visited_lane,
    // The guard may reserve on this visit.
    input wire enforcing,
    // It has reserved this output for that queue.
    output wire reserved,
    // At commit: who takes part in the next round.
    input wire [3:0] next_round_joining,
    input wire [3:0] next_round_reserved,
    input wire [3:0] next_round_called,
    // At commit: this output will be free in time for it.
    input wire soon,
    // At commit: it is called for a VL15 packet in it.
    input wire called,
    // After sample: the lane that competes.
    output wire lane,
    // After sample: the inputs that compete.
    output wire [3:0] contenders,
    // They compete for VL15.
    output wire urgent,
    // At commit: this output is matched.
    input wire matched,
    // At m: the input and lane of that packet.
    input wire booking_valid,
    input wire [1:0] booking_port,
    input wire booking_lane,
    // From m: what becomes of it.
    output reg fate_urgent,
    output reg fate_discard,
    // At m+2: its credit.
    input wire [2:0] blocks,
    // At m: a bit for each event of the round.
    output reg [16:0] events
);
    wire requested;
    wire listed;
    wire sendable;
    wire open;
    reg was_down;
    reg was_asked;
    wire serve;
    wire served_valid;
    wire [1:0] served_port;
    wire served_lane;
    wire stalls;
    wire expires;
    wire down_late;
    wire held_late;
    wire guard_reserved;
    wire picker_free;
    wire picker_urgent;
    wire picker_lane;
    wire [3:0] picker_contenders;

    crosslane_delay_down down (
        .clock(clock),
        .early(!link_up),
        .late(down_late)
    );

    crosslane_delay_down held (
        .clock(clock),
        .early(hold && link_up),
        .late(held_late)
    );

    crosslane_guard guard (
        .clock(clock),
        .sweep_active(sweep_active),
        .sweep_index(sweep_index),
        .sweep_advertise(sweep_advertise),
        .sample(sample),
        .visited_valid(visited_valid),
        .visited_port(visited_port),
        .visited_lane(visited_lane),
        .enforcing(enforcing),
        .requests_0(requests_0),
        .open(open),
        .served_valid(served_valid),
        .served_port(served_port),
        .served_lane(served_lane),
        .reserved(guard_reserved)
    );

    crosslane_lane_picker picker (
        .clock(clock),
        .sample(sample),
        .commit(commit),
        .requests_0(requests_0),
        .open(open),
        .accepting(accepting),
        .overtakes_0(1'b0),
        .next_round_joining(next_round_joining),
        .next_round_reserved(next_round_reserved),
        .next_round_called(next_round_called),
        .joins(soon && !matched),
        .called(called),
        .reservation_valid(guard_reserved),
        .reservation_port(visited_port),
        .reservation_lane(visited_lane),
        .free(picker_free),
        .urgent(picker_urgent),
        .lane(picker_lane),
        .contenders(picker_contenders)
    );

    assign accepting = !held_late;
    assign reserved = guard_reserved;
    assign lane = picker_lane;
    assign contenders = picker_contenders;
    assign urgent = picker_urgent;
    assign requested = {(|requests_0)};
    assign listed = 1'b1;
    assign sendable = !held_late && credited && listed;
    assign open = sendable || (down_late && 1'b1);
    assign serve = commit && matched && !picker_urgent;
    assign served_valid = booking_valid && !fate_urgent;
    assign served_port = booking_port;
    assign served_lane = booking_lane;
    assign stalls = 1'b0;
    assign expires = 1'b0;

    always @(posedge clock) begin
        if (commit && matched) fate_urgent <= picker_urgent;
        if (commit && matched) fate_discard <= was_down || stalls || expires;
        events <= {(commit && !matched && was_asked), {4'd0, expires}, stalls, (commit && matched &&
            was_down), 9'd0};
        if (sample) was_down <= down_late;
        if (sweep_active) was_asked <= 1'b0;
        else if (sample) was_asked <= picker_free && requested;
    end

    wire unused = &{1'b0, rules_high_limit, rules_lifetime, rules_stall_count, write_tables,
        write_entry, write_lanes, write_spare, codes, blocks, serve};
endmodule

// An output's lane for one round: the first, by rank, that is open and asked for by a free input.
//
// Only that lane's requests reach the arbiter.
module crosslane_lane_picker (
    input wire clock,
    // The first cycle of a round.
    input wire sample,
    // The last cycle of a round.
    input wire commit,
    // At sample: for each lane, the inputs that wait for it.
    input wire [3:0] requests_0,
    // At sample: the lanes that may compete.
    input wire open,
    // At sample: VL15 may.
    input wire accepting,
    // At sample: for each lane, the lower lanes that it comes before.
    input wire overtakes_0,
    // At commit: the inputs of the next round.
    input wire [3:0] next_round_joining,
    input wire [3:0] next_round_reserved,
    input wire [3:0] next_round_called,
    // At commit: this output joins it.
    input wire joins,
    // At commit: it is called for a VL15 packet.
    input wire called,
    // At commit: the queue that it is reserved for, if it is.
    input wire reservation_valid,
    input wire [1:0] reservation_port,
    input wire reservation_lane,
    // It takes part in this round.
    output reg free,
    // It takes part for VL15.
    output reg urgent,
    // After sample: the lane; 0 for VL15.
    output reg lane,
    // After sample: the inputs that compete for this output.
    output wire [3:0] contenders
);
    reg [3:0] allowed_inputs;
    reg allowed_lanes;
    reg [3:0] seen_0;
    // A bit for the lane, if any competes.
    reg picked;
    wire first;
    wire asked;
    wire eligible;
    // For each lane, the lanes that come before it.
    wire before_0;
    wire chosen;
    wire [3:0] gathered;

    assign contenders = gathered & allowed_inputs;
    assign first = {(eligible && !(eligible && before_0))};
    assign asked = {(|(requests_0 & allowed_inputs))};
    assign eligible = asked && allowed_lanes && open;
    assign before_0 = {overtakes_0};
    assign chosen = 1'b0;
    assign gathered = picked ? seen_0 : 4'd0;

    always @(posedge clock) begin
        if (commit) free <= joins;
        if (commit) urgent <= joins && called;
        if (sample) lane <= chosen;
        if (commit) begin
            if (called) allowed_inputs <= next_round_called;
            else if (reservation_valid) allowed_inputs <= next_round_joining & (4'd1 <<
                reservation_port);
            else allowed_inputs <= next_round_joining & ~next_round_reserved;
        end
        if (commit) begin
            if (called || !joins) allowed_lanes <= 1'b0;
            else if (reservation_valid) allowed_lanes <= 1'b1 << reservation_lane;
            else allowed_lanes <= 1'b1;
        end
        if (sample) begin
            if (urgent) seen_0 <= 4'd15;
            else seen_0 <= requests_0;
        end
        if (sample) picked <= first || (urgent && accepting);
    end
endmodule

// One output's starvation guard: reserves it for a queue that has waited since the last visit.
//
// The reservation ends when the queue is served, its lane closes, or the patrol moves on.
module crosslane_guard (
    input wire clock,
    // Reset.
    input wire sweep_active,
    input wire [6:0] sweep_index,
    input wire sweep_advertise,
    // The first cycle of a round.
    input wire sample,
    // The queue that the patrol is at, valid in its first round there.
    input wire visited_valid,
    input wire [1:0] visited_port,
    input wire visited_lane,
    // It may reserve on this visit.
    input wire enforcing,
    // For each lane, the inputs that wait for it.
    input wire [3:0] requests_0,
    // The lanes that may compete.
    input wire open,
    // At m: this queue is served.
    input wire served_valid,
    input wire [1:0] served_port,
    input wire served_lane,
    // Match this output with the visited queue only.
    output reg reserved
);
    // m+1, which is never a sample, so `stale` needs only one write port.
    reg acquitting;
    wire [1:0] visited_queue;
    wire [1:0] served_queue;
    wire [3:0] lane_requests;
    wire stale_data_0;

    crosslane_ram_stale stale (
        .clock(clock),
        .write(sweep_active || acquitting || (sample && visited_valid)),
        .write_address(sweep_active ? sweep_index[1:0] : (sample ? visited_queue : served_queue)),
        .write_data(sweep_active ? 1'b0 : (sample && lane_requests[visited_port])),
        .address_0(visited_queue),
        .data_0(stale_data_0)
    );

    assign visited_queue = visited_port | {1'b0, visited_lane};
    assign served_queue = served_port | {1'b0, served_lane};
    assign lane_requests = requests_0;

    always @(posedge clock) begin
        if (sweep_active || (acquitting && (served_queue == visited_queue)) || (sample && !open))
            reserved <= 1'b0;
        else if (sample && visited_valid) reserved <= enforcing && stale_data_0;
        acquitting <= served_valid;
    end

    wire unused = &{1'b0, sweep_index[6:2], sweep_advertise};
endmodule

// A memory with one write port. It does not reset. With a single entry, addresses are ignored.
module crosslane_ram_stale (
    input wire clock,
    // A bit for each field to write.
    input wire write,
    // The entry to write.
    input wire [1:0] write_address,
    // Its new value.
    input wire write_data,
    // The entry to read, for each read port.
    input wire [1:0] address_0,
    // What was read.
    output wire data_0
);
    reg [0:0] entries [0:3];
    always @(posedge clock) if (write) entries[write_address] <= write_data;
    assign data_0 = entries[address_0];
endmodule

// A value some cycles later, or at once.
module crosslane_delay_down (
    input wire clock,
    // The value now.
    input wire early,
    // The value delayed.
    output wire late
);
    reg stages_0;
    reg stages_1;
    reg stages_2;
    reg stages_3;

    assign late = stages_3;

    always @(posedge clock) begin
        stages_0 <= early;
        stages_1 <= stages_0;
        stages_2 <= stages_1;
        stages_3 <= stages_2;
    end
endmodule

// Where the starvation guards look: the same lane for all outputs, and a different input for each.
//
// It steps through the lanes, and then moves every output on by one input.
module crosslane_patrol (
    input wire clock,
    // Rounds have begun.
    input wire running,
    // A round ends.
    input wire commit,
    // The lane tables may favour some lanes, which the guards should seldom overrule.
    input wire weighted,
    // They may reserve in this rotation.
    output wire enforcing,
    // This is the first round at this place.
    output reg arrived,
    // The lane.
    output reg lane,
    // Each output's input.
    output reg [1:0] inputs_0,
    output reg [1:0] inputs_1,
    output reg [1:0] inputs_2,
    output reg [1:0] inputs_3
);
    // Rounds spent at this place.
    reg [3:0] rounds;
    reg [8:0] rotations;
    wire leaving;

    assign enforcing = !weighted || !(|rotations);
    assign leaving = rounds == 4'd11;

    always @(posedge clock) begin
        if (!running) arrived <= 1'b1;
        else if (commit) arrived <= leaving;
        if (!running) lane <= 1'b0;
        else if (commit) begin
            if (leaving && (lane == 1'b0)) lane <= 1'b0;
            else if (leaving) lane <= lane + 1'b1;
        end
        if (!running) inputs_0 <= 2'd0;
        else if (commit) begin
            if (leaving && (lane == 1'b0)) inputs_0 <= inputs_1;
        end
        if (!running) inputs_1 <= 2'd1;
        else if (commit) begin
            if (leaving && (lane == 1'b0)) inputs_1 <= inputs_2;
        end
        if (!running) inputs_2 <= 2'd2;
        else if (commit) begin
            if (leaving && (lane == 1'b0)) inputs_2 <= inputs_3;
        end
        if (!running) inputs_3 <= 2'd3;
        else if (commit) begin
            if (leaving && (lane == 1'b0)) inputs_3 <= inputs_0;
        end
        if (!running) rounds <= 4'd0;
        else if (commit) begin
            if (!leaving) rounds <= rounds + 4'd1;
            else rounds <= 4'd0;
        end
        if (!running) rotations <= 9'd0;
        else if (commit) begin
            if (leaving && (lane == 1'b0)) begin
                if (inputs_0 == 2'd3) rotations <= rotations + 9'd1;
            end
        end
    end
endmodule

// The cycles of a round: one to sample, two for each iteration, and one to commit.
//
// The first sample sees what was on the pins when `ready` rose.
module crosslane_rounds (
    input wire clock,
    // The switch has finished its reset.
    input wire ready,
    // A bit for each cycle of a round. Until the first round, it stays at commit.
    output reg [3:0] phase,
    // The first cycle: outputs pick their lanes.
    output wire sample,
    // The last cycle: the matches are final.
    output wire commit,
    // High from the first sample on.
    output reg running
);
    wire released_late;

    crosslane_delay_released released (
        .clock(clock),
        .early(ready),
        .late(released_late)
    );

    assign sample = phase[0];
    assign commit = phase[3];

    always @(posedge clock) begin
        if (released_late) phase <= {phase[2:0], commit};
        else phase <= 4'd8;
        running <= released_late;
    end
endmodule

// A value some cycles later, or at once.
module crosslane_delay_released (
    input wire clock,
    // The value now.
    input wire early,
    // The value delayed.
    output wire late
);
    reg stages_0;
    reg stages_1;
    reg stages_2;

    assign late = stages_2;

    always @(posedge clock) begin
        stages_0 <= early;
        stages_1 <= stages_0;
        stages_2 <= stages_1;
    end
endmodule

// An input: parses, routes, checks and stores packets, and sends them on when they are matched.
module crosslane_ingress (
    input wire clock,
    // Reset.
    input wire sweep_active,
    input wire [6:0] sweep_index,
    input wire sweep_advertise,
    // Reset's freeing of the blocks.
    input wire stock_clear,
    input wire stock_valid,
    input wire [3:0] stock_block,
    // Packets count only while this is high.
    input wire ready,
    // This input.
    input wire [1:0] port,
    // The data pins.
    input wire rx_valid,
    input wire rx_last,
    input wire rx_bad,
    input wire [63:0] rx_data,
    // The control pins, which carry credit back.
    output wire [31:0] message,
    // Writes the forwarding table.
    input wire route_write_valid,
    input wire [3:0] route_write_lid,
    input wire [2:0] route_write_entry,
    // Writes the multicast table.
    input wire group_write_halves,
    input wire group_write_group,
    input wire [3:0] group_write_mask,
    // At h+1: where the permissive LID leads on VL15, if anywhere.
    input wire directed_valid,
    input wire [1:0] directed_port,
    input wire directed_lane,
    // Writes the SL-to-lane table.
    input wire lane_write_valid,
    input wire lane_write_early,
    input wire [5:0] lane_write_address,
    input wire lane_write_entry,
    // The fewest blocks that a packet needs to be marked.
    input wire [7:0] packet_size,
    // A bit for each event, two cycles after it counts.
    output wire [16:0] events,
    // The PktLen of a packet that is received.
    output wire [10:0] length,
    // The first cycle of a round.
    input wire sample,
    // The output that a VL15 packet waits for, if one does.
    output wire mail_valid,
    output wire [1:0] mail_port,
    output wire mail_lane,
    // At h+3: a packet joins an output lane's backlog.
    output wire [1:0] arrival_port,
    output wire arrival_lane,
    output wire [2:0] arrival_blocks,
    // For each lane, the outputs that a packet waits for.
    output wire [3:0] requests_0,
    // When this input will be free.
    output wire outlook_soon,
    output wire [1:0] outlook_delay,
    // At m: send the oldest packet for this output and lane.
    input wire pop_valid,
    input wire [1:0] pop_port,
    input wire pop_lane,
    // At m: send the VL15 packet instead.
    input wire urgent_pop,
    // From m: how long it must wait for its ports.
    input wire [1:0] delay,
    // What its output needs to know of it.
    output wire [5:0] ticket_span,
    output wire [2:0] ticket_blocks,
    output wire ticket_markable,
    output wire ticket_multicast,
    // s+1.
    output wire started,
    // The packet's words, from s+2.
    output wire word_valid,
    output wire word_last,
    output wire word_bad,
    output wire [63:0] word_data
);
    wire parser_word_valid;
    wire parser_word_last;
    wire parser_word_bad;
    wire [63:0] parser_word_data;
    wire [15:0] parser_dlid;
    wire [3:0] parser_early_sl;
    wire parser_start;
    wire parser_too_soon;
    wire parser_lane;
    wire [3:0] parser_sl;
    wire parser_urgent;
    wire parser_header_lane;
    wire parser_header_lane_exists;
    wire parser_header_urgent;
    wire parser_header_malformed;
    wire [10:0] parser_header_length;
    wire [5:0] parser_header_last_word;
    wire [7:0] parser_header_blocks;
    wire parser_header_has_fecn;
    wire router_routed;
    wire [1:0] router_port;
    wire router_has_lane;
    wire router_lane;
    wire router_lacking;
    wire router_fanout_multicast;
    wire router_fanout_more;
    wire [3:0] router_fanout_outputs;
    wire [3:0] router_fanout_sl;
    wire router_copy_lane;
    wire admission_stored;
    wire admission_admitted_valid;
    wire [1:0] admission_admitted_port;
    wire admission_admitted_lane;
    wire admission_refund;
    wire [16:0] admission_events;
    wire [1:0] buffer_copy_port;
    wire [3:0] buffer_copy_sl;
    wire buffer_mail_valid;
    wire [1:0] buffer_mail_port;
    wire buffer_mail_lane;
    wire buffer_mailbox_full;
    wire buffer_wrong_length;
    wire buffer_arrived_bad;
    wire [3:0] buffer_requests_0;
    wire [5:0] buffer_ticket_span;
    wire [2:0] buffer_ticket_blocks;
    wire buffer_ticket_markable;
    wire buffer_ticket_multicast;
    wire buffer_started;
    wire buffer_leaving_valid;
    wire buffer_leaving_last;
    wire buffer_leaving_bad;
    wire [63:0] buffer_leaving_data;
    wire buffer_freed_valid;
    wire buffer_freed_lane;
    wire [2:0] buffer_freed_blocks;
    wire [31:0] credit_return_message;
    wire timer_outlook_soon;
    wire [1:0] timer_outlook_delay;

    crosslane_parser parser (
        .clock(clock),
        .ready(ready),
        .rx_valid(rx_valid),
        .rx_last(rx_last),
        .rx_bad(rx_bad),
        .rx_data(rx_data),
        .word_valid(parser_word_valid),
        .word_last(parser_word_last),
        .word_bad(parser_word_bad),
        .word_data(parser_word_data),
        .dlid(parser_dlid),
        .early_sl(parser_early_sl),
        .start(parser_start),
        .too_soon(parser_too_soon),
        .lane(parser_lane),
        .sl(parser_sl),
        .urgent(parser_urgent),
        .header_lane(parser_header_lane),
        .header_lane_exists(parser_header_lane_exists),
        .header_urgent(parser_header_urgent),
        .header_malformed(parser_header_malformed),
        .header_length(parser_header_length),
        .header_last_word(parser_header_last_word),
        .header_blocks(parser_header_blocks),
        .header_has_fecn(parser_header_has_fecn)
    );

    crosslane_router router (
        .clock(clock),
        .own(port),
        .group_write_halves(group_write_halves),
        .group_write_group(group_write_group),
        .group_write_mask(group_write_mask),
        .route_write_valid(route_write_valid),
        .route_write_lid(route_write_lid),
        .route_write_entry(route_write_entry),
        .lane_write_valid(lane_write_valid),
        .lane_write_early(lane_write_early),
        .lane_write_address(lane_write_address),
        .lane_write_entry(lane_write_entry),
        .dlid(parser_dlid),
        .early_sl(parser_early_sl),
        .start(parser_start),
        .sl(parser_sl),
        .urgent(parser_urgent),
        .directed_valid(directed_valid),
        .directed_port(directed_port),
        .directed_lane(directed_lane),
        .routed(router_routed),
        .port(router_port),
        .has_lane(router_has_lane),
        .lane(router_lane),
        .lacking(router_lacking),
        .fanout_multicast(router_fanout_multicast),
        .fanout_more(router_fanout_more),
        .fanout_outputs(router_fanout_outputs),
        .fanout_sl(router_fanout_sl),
        .copy_port(buffer_copy_port),
        .copy_sl(buffer_copy_sl),
        .copy_lane(router_copy_lane)
    );

    crosslane_admission admission (
        .clock(clock),
        .sweep_active(sweep_active),
        .sweep_index(sweep_index),
        .sweep_advertise(sweep_advertise),
        .advertised(credit_return_message),
        .start(parser_start),
        .too_soon(parser_too_soon),
        .input_lane(parser_lane),
        .header_lane(parser_header_lane),
        .header_lane_exists(parser_header_lane_exists),
        .header_urgent(parser_header_urgent),
        .header_malformed(parser_header_malformed),
        .header_length(parser_header_length),
        .header_last_word(parser_header_last_word),
        .header_blocks(parser_header_blocks),
        .header_has_fecn(parser_header_has_fecn),
        .routed(router_routed),
        .target_valid(router_has_lane),
        .target_port(router_port),
        .target_lane(router_lane),
        .lacking(router_lacking),
        .mailbox_full(buffer_mailbox_full),
        .stored(admission_stored),
        .admitted_valid(admission_admitted_valid),
        .admitted_port(admission_admitted_port),
        .admitted_lane(admission_admitted_lane),
        .refund(admission_refund),
        .events(admission_events)
    );

    crosslane_buffer buffer (
        .clock(clock),
        .sweep_active(sweep_active),
        .sweep_index(sweep_index),
        .sweep_advertise(sweep_advertise),
        .stock_clear(stock_clear),
        .stock_valid(stock_valid),
        .stock_block(stock_block),
        .word_valid(parser_word_valid),
        .word_last(parser_word_last),
        .word_bad(parser_word_bad),
        .word_data(parser_word_data),
        .header_lane(parser_header_lane),
        .header_lane_exists(parser_header_lane_exists),
        .header_urgent(parser_header_urgent),
        .header_malformed(parser_header_malformed),
        .header_length(parser_header_length),
        .header_last_word(parser_header_last_word),
        .header_blocks(parser_header_blocks),
        .header_has_fecn(parser_header_has_fecn),
        .packet_size(packet_size),
        .stored(admission_stored),
        .admitted_valid(admission_admitted_valid),
        .admitted_port(admission_admitted_port),
        .admitted_lane(admission_admitted_lane),
        .fanout_multicast(router_fanout_multicast),
        .fanout_more(router_fanout_more),
        .fanout_outputs(router_fanout_outputs),
        .fanout_sl(router_fanout_sl),
        .sample(sample),
        .copy_port(buffer_copy_port),
        .copy_sl(buffer_copy_sl),
        .copy_lane(router_copy_lane),
        .mail_valid(buffer_mail_valid),
        .mail_port(buffer_mail_port),
        .mail_lane(buffer_mail_lane),
        .mailbox_full(buffer_mailbox_full),
        .wrong_length(buffer_wrong_length),
        .arrived_bad(buffer_arrived_bad),
        .requests_0(buffer_requests_0),
        .pop_valid(pop_valid),
        .pop_port(pop_port),
        .pop_lane(pop_lane),
        .urgent_pop(urgent_pop),
        .delay(delay),
        .ticket_span(buffer_ticket_span),
        .ticket_blocks(buffer_ticket_blocks),
        .ticket_markable(buffer_ticket_markable),
        .ticket_multicast(buffer_ticket_multicast),
        .started(buffer_started),
        .leaving_valid(buffer_leaving_valid),
        .leaving_last(buffer_leaving_last),
        .leaving_bad(buffer_leaving_bad),
        .leaving_data(buffer_leaving_data),
        .freed_valid(buffer_freed_valid),
        .freed_lane(buffer_freed_lane),
        .freed_blocks(buffer_freed_blocks)
    );

    crosslane_credit_return credit_return (
        .clock(clock),
        .sweep_active(sweep_active),
        .sweep_index(sweep_index),
        .sweep_advertise(sweep_advertise),
        .freed_valid(buffer_freed_valid),
        .freed_lane(buffer_freed_lane),
        .freed_blocks(buffer_freed_blocks),
        .refund(admission_refund),
        .refund_lane(parser_header_lane),
        .refund_blocks(parser_header_blocks),
        .message(credit_return_message)
    );

    crosslane_port_timer timer (
        .clock(clock),
        .clear(sweep_active),
        .matched(pop_valid),
        .span(buffer_ticket_span),
        .outlook_soon(timer_outlook_soon),
        .outlook_delay(timer_outlook_delay)
    );

    assign message = credit_return_message;
    assign events = admission_events | {9'd0, {buffer_wrong_length, 7'd0}} | {8'd0,
        {(buffer_arrived_bad && !buffer_wrong_length), 8'd0}};
    assign length = parser_header_length;
    assign mail_valid = buffer_mail_valid;
    assign mail_port = buffer_mail_port;
    assign mail_lane = buffer_mail_lane;
    assign arrival_port = admission_admitted_port;
    assign arrival_lane = admission_admitted_lane;
    assign arrival_blocks = (admission_admitted_valid && !router_fanout_multicast) ?
        parser_header_blocks[2:0] : 3'd0;
    assign requests_0 = buffer_requests_0;
    assign outlook_soon = timer_outlook_soon;
    assign outlook_delay = timer_outlook_delay;
    assign ticket_span = buffer_ticket_span;
    assign ticket_blocks = buffer_ticket_blocks;
    assign ticket_markable = buffer_ticket_markable;
    assign ticket_multicast = buffer_ticket_multicast;
    assign started = buffer_started;
    assign word_valid = buffer_leaving_valid;
    assign word_last = buffer_leaving_last;
    assign word_bad = buffer_leaving_bad;
    assign word_data = buffer_leaving_data;
endmodule

// Counts down to when a port could start its next packet.
//
// Both ports of a match load theirs at m+2, which is in time for the round after next.
module crosslane_port_timer (
    input wire clock,
    // Frees the port.
    input wire clear,
    // m: a packet is matched.
    input wire matched,
    // At m+2: what to count down from.
    input wire [5:0] span,
    // When the port will be free.
    output wire outlook_soon,
    output wire [1:0] outlook_delay
);
    // Cycles until the port is free, less the two from a commit to its earliest start.
    reg [5:0] busy;
    wire load_late;

    crosslane_delay load (
        .clock(clock),
        .early(matched),
        .late(load_late)
    );

    assign outlook_soon = busy < 6'd8;
    assign outlook_delay = busy[1:0];

    always @(posedge clock) begin
        if (clear) busy <= 6'd0;
        else if (load_late) busy <= span;
        else if (|busy) busy <= busy - 6'd1;
    end
endmodule

// Keeps each lane's credit limit, and tells the sender whenever it rises. Takes two cycles.
module crosslane_credit_return (
    input wire clock,
    // Reset, which advertises each lane's whole share.
    input wire sweep_active,
    input wire [6:0] sweep_index,
    input wire sweep_advertise,
    // A packet has left the buffer.
    input wire freed_valid,
    input wire freed_lane,
    input wire [2:0] freed_blocks,
    // A packet is dropped. Its credit waits while `freed` is valid.
    input wire refund,
    // Its lane.
    input wire refund_lane,
    // Its credit.
    input wire [7:0] refund_blocks,
    // The control pins.
    output reg [31:0] message
);
    reg refund_waits;
    reg raising;
    reg lane;
    reg [7:0] blocks;
    wire [11:0] limit;
    wire told_lane;
    wire [11:0] limits_data_0;

    crosslane_ram_limits_2 limits (
        .clock(clock),
        .write(raising || sweep_active),
        .write_address(told_lane),
        .write_data(limit),
        .address_0(lane),
        .data_0(limits_data_0)
    );

    assign limit = sweep_active ? 12'd16 : (limits_data_0 + {4'd0, blocks});
    assign told_lane = sweep_active ? sweep_index[0] : lane;

    always @(posedge clock) begin
        if (sweep_advertise || (raising && !sweep_active)) message <= {15'd0, {4'd0, {told_lane,
            12'd0}} | 17'h10000 | {5'd0, limit}};
        else message <= 32'd0;
        refund_waits <= freed_valid && (refund || refund_waits);
        raising <= freed_valid || refund || refund_waits;
        if (freed_valid) lane <= freed_lane;
        else lane <= refund_lane;
        if (freed_valid) blocks <= {5'd0, freed_blocks};
        else blocks <= refund_blocks;
    end

    wire unused = &{1'b0, sweep_index[6:1]};
endmodule

// A memory with one write port. It does not reset. With a single entry, addresses are ignored.
module crosslane_ram_limits_2 (
    input wire clock,
    // A bit for each field to write.
    input wire write,
    // The entry to write.
    input wire write_address,
    // Its new value.
    input wire [11:0] write_data,
    // The entry to read, for each read port.
    input wire address_0,
    // What was read.
    output wire [11:0] data_0
);
    reg [11:0] entry;
    wire unused = &{1'b0, write_address, address_0};
    always @(posedge clock) if (write) entry <= write_data;
    assign data_0 = entry;
endmodule

// An input's packet memory: 64-byte blocks that all lanes draw from, and the queues through them.
module crosslane_buffer (
    input wire clock,
    // Reset.
    input wire sweep_active,
    input wire [6:0] sweep_index,
    input wire sweep_advertise,
    // Reset's freeing of the blocks.
    input wire stock_clear,
    input wire stock_valid,
    input wire [3:0] stock_block,
    // The words, one cycle after the pins.
    input wire word_valid,
    input wire word_last,
    input wire word_bad,
    input wire [63:0] word_data,
    // From h+2.
    input wire header_lane,
    input wire header_lane_exists,
    input wire header_urgent,
    input wire header_malformed,
    input wire [10:0] header_length,
    input wire [5:0] header_last_word,
    input wire [7:0] header_blocks,
    input wire header_has_fecn,
    // At h+2: the fewest blocks that a packet needs to be marked.
    input wire [7:0] packet_size,
    // At h+3: store the packet.
    input wire stored,
    // At h+3: its output and lane, valid unless it is on VL15.
    input wire admitted_valid,
    input wire [1:0] admitted_port,
    input wire admitted_lane,
    // From h+2: where its copies go.
    input wire fanout_multicast,
    input wire fanout_more,
    input wire [3:0] fanout_outputs,
    input wire [3:0] fanout_sl,
    // The first cycle of a round.
    input wire sample,
    // The output of a later copy.
    output wire [1:0] copy_port,
    // Its service level.
    output wire [3:0] copy_sl,
    // Its lane.
    input wire copy_lane,
    // The output that a VL15 packet waits for, if one does.
    output wire mail_valid,
    output wire [1:0] mail_port,
    output wire mail_lane,
    // At h+2: there is no room for another.
    output wire mailbox_full,
    // Three cycles after a word: its packet is shorter or longer than it said.
    output wire wrong_length,
    // Three cycles after a word: its sender ended the packet as bad.
    output wire arrived_bad,
    // For each lane, the outputs that a packet waits for.
    output wire [3:0] requests_0,
    // At m: send this queue's oldest packet.
    input wire pop_valid,
    input wire [1:0] pop_port,
    input wire pop_lane,
    // At m: send the VL15 packet instead.
    input wire urgent_pop,
    // From m: how long it must wait for its ports.
    input wire [1:0] delay,
    // What its output needs to know of it.
    output wire [5:0] ticket_span,
    output wire [2:0] ticket_blocks,
    output wire ticket_markable,
    output wire ticket_multicast,
    // s+1.
    output wire started,
    // The packet's words, from s+2.
    output wire leaving_valid,
    output wire leaving_last,
    output wire leaving_bad,
    output wire [63:0] leaving_data,
    // Its credit, as it ends.
    output wire freed_valid,
    output wire freed_lane,
    output wire [2:0] freed_blocks
);
    reg large_enough;
    reg markable;
    reg [3:0] first_block;
    wire queue_pop_valid;
    wire [1:0] queue_pop_port;
    wire queue_pop_lane;
    reg urgent;
    reg fetched;
    reg [10:0] successor;
    wire [3:0] chains_free_block;
    wire [3:0] chains_next_block;
    wire [10:0] chains_successor;
    wire writer_allocate;
    wire writer_wrong_length;
    wire writer_arrived_bad;
    wire writer_write;
    wire [6:0] writer_address;
    wire [64:0] writer_data;
    wire [3:0] writer_block;
    wire writer_link;
    wire [3:0] writer_previous;
    wire [10:0] packer_to_memory;
    wire [3:0] packer_leaving_block;
    wire [5:0] packer_leaving_last_word;
    wire [2:0] packer_leaving_blocks;
    wire packer_leaving_input_lane;
    wire packer_leaving_markable;
    wire packer_leaving_multicast;
    wire packer_leaving_more;
    wire [1:0] packer_leaving_port;
    wire queues_joined_valid;
    wire [1:0] queues_joined_port;
    wire queues_joined_lane;
    wire [10:0] queues_appended;
    wire queues_append;
    wire [3:0] queues_predecessor;
    wire [3:0] queues_requests_0;
    wire [10:0] queues_popped;
    wire queues_followed;
    wire [5:0] span_cycles;
    wire [3:0] reader_block;
    wire reader_look;
    wire [6:0] reader_address;
    wire reader_started;
    wire reader_word_valid;
    wire reader_word_last;
    wire reader_word_bad;
    wire [63:0] reader_word_data;
    wire reader_free;
    wire [3:0] reader_freed_block;
    wire reader_credit_valid;
    wire reader_credit_lane;
    wire [2:0] reader_credit_blocks;
    wire reader_urgent_ending;
    wire [64:0] words_data_0;

    crosslane_chains chains (
        .clock(clock),
        .stock_clear(stock_clear),
        .stock_valid(stock_valid),
        .stock_block(stock_block),
        .free_block(chains_free_block),
        .take(writer_allocate),
        .give(reader_free),
        .given(reader_freed_block),
        .link(writer_link),
        .previous(writer_previous),
        .linked(writer_block),
        .append(queues_append),
        .predecessor(queues_predecessor),
        .appended(queues_appended),
        .look(reader_look),
        .block(reader_block),
        .next_block(chains_next_block),
        .successor(chains_successor)
    );

    crosslane_writer writer (
        .clock(clock),
        .clear(sweep_active),
        .word_valid(word_valid),
        .word_last(word_last),
        .word_bad(word_bad),
        .word_data(word_data),
        .admitted(stored),
        .last_word(header_last_word),
        .free_block(chains_free_block),
        .allocate(writer_allocate),
        .wrong_length(writer_wrong_length),
        .arrived_bad(writer_arrived_bad),
        .write(writer_write),
        .address(writer_address),
        .data(writer_data),
        .block(writer_block),
        .link(writer_link),
        .previous(writer_previous)
    );

    crosslane_packer packer (
        .arriving_block(first_block),
        .arriving_last_word(header_last_word),
        .arriving_blocks(header_blocks[2:0]),
        .arriving_input_lane(header_lane),
        .arriving_markable(markable),
        .arriving_multicast(fanout_multicast),
        .arriving_more(fanout_more),
        .arriving_port(admitted_port),
        .to_memory(packer_to_memory),
        .from_memory(queues_popped),
        .leaving_block(packer_leaving_block),
        .leaving_last_word(packer_leaving_last_word),
        .leaving_blocks(packer_leaving_blocks),
        .leaving_input_lane(packer_leaving_input_lane),
        .leaving_markable(packer_leaving_markable),
        .leaving_multicast(packer_leaving_multicast),
        .leaving_more(packer_leaving_more),
        .leaving_port(packer_leaving_port)
    );

    crosslane_queues queues (
        .clock(clock),
        .clear(sweep_active),
        .pushes_valid_0(admitted_valid),
        .pushes_port_0(admitted_port),
        .pushes_lane_0(admitted_lane),
        .push_blocks_0(chains_free_block),
        .pushed_0(packer_to_memory),
        .joined_valid(queues_joined_valid),
        .joined_port(queues_joined_port),
        .joined_lane(queues_joined_lane),
        .appended(queues_appended),
        .append(queues_append),
        .predecessor(queues_predecessor),
        .requests_0(queues_requests_0),
        .pop_valid(queue_pop_valid),
        .pop_port(queue_pop_port),
        .pop_lane(queue_pop_lane),
        .bypass(urgent_pop),
        .bypassing(11'd0),
        .popped(queues_popped),
        .followed(queues_followed),
        .fetched(fetched),
        .successor(successor)
    );

    crosslane_span span (
        .clock(clock),
        .delay(delay),
        .last_word(packer_leaving_last_word),
        .cycles(span_cycles)
    );

    crosslane_reader reader (
        .clock(clock),
        .clear(sweep_active),
        .pop(pop_valid),
        .delay(delay),
        .packet_block(packer_leaving_block),
        .packet_last_word(packer_leaving_last_word),
        .packet_blocks(packer_leaving_blocks),
        .packet_input_lane(packer_leaving_input_lane),
        .packet_markable(packer_leaving_markable),
        .packet_multicast(packer_leaving_multicast),
        .packet_more(packer_leaving_more),
        .packet_port(packer_leaving_port),
        .urgent(1'b0),
        .block(reader_block),
        .look(reader_look),
        .address(reader_address),
        .stored(words_data_0),
        .link(chains_next_block),
        .started(reader_started),
        .word_valid(reader_word_valid),
        .word_last(reader_word_last),
        .word_bad(reader_word_bad),
        .word_data(reader_word_data),
        .free(reader_free),
        .freed_block(reader_freed_block),
        .credit_valid(reader_credit_valid),
        .credit_lane(reader_credit_lane),
        .credit_blocks(reader_credit_blocks),
        .urgent_ending(reader_urgent_ending)
    );

    crosslane_ram_words words (
        .clock(clock),
        .write(writer_write),
        .write_address(writer_address),
        .write_data(writer_data),
        .address_0(reader_address),
        .data_0(words_data_0)
    );

    assign copy_port = 2'd0;
    assign copy_sl = 4'd0;
    assign mail_valid = 1'b0;
    assign mail_port = 2'd0;
    assign mail_lane = 1'b0;
    assign mailbox_full = 1'b0;
    assign wrong_length = writer_wrong_length;
    assign arrived_bad = writer_arrived_bad;
    assign requests_0 = queues_requests_0;
    assign ticket_span = span_cycles;
    assign ticket_blocks = packer_leaving_blocks;
    assign ticket_markable = packer_leaving_markable;
    assign ticket_multicast = packer_leaving_multicast;
    assign started = reader_started;
    assign leaving_valid = reader_word_valid;
    assign leaving_last = reader_word_last;
    assign leaving_bad = reader_word_bad;
    assign leaving_data = reader_word_data;
    assign freed_valid = reader_credit_valid;
    assign freed_lane = reader_credit_lane;
    assign freed_blocks = reader_credit_blocks;
    assign queue_pop_valid = pop_valid && !urgent_pop;
    assign queue_pop_port = pop_port;
    assign queue_pop_lane = pop_lane;

    always @(posedge clock) begin
        large_enough <= header_blocks >= packet_size;
        if (stored) markable <= large_enough && header_has_fecn && !fanout_multicast;
        if (stored) first_block <= chains_free_block;
        if (pop_valid) urgent <= urgent_pop;
        fetched <= reader_started;
        successor <= chains_successor;
    end

    wire unused = &{1'b0, sweep_index, sweep_advertise, header_lane_exists, header_urgent,
        header_malformed, header_length, fanout_outputs, fanout_sl, sample, copy_lane, urgent,
        queues_joined_valid, queues_joined_port, queues_joined_lane, queues_followed,
        reader_urgent_ending};
endmodule

// A memory with one write port. It does not reset. With a single entry, addresses are ignored.
module crosslane_ram_words (
    input wire clock,
    // A bit for each field to write.
    input wire write,
    // The entry to write.
    input wire [6:0] write_address,
    // Its new value.
    input wire [64:0] write_data,
    // The entry to read, for each read port.
    input wire [6:0] address_0,
    // What was read.
    output wire [64:0] data_0
);
    (* no_rw_check *) reg [64:0] entries [0:127];
    always @(posedge clock) if (write) entries[write_address] <= write_data;
    reg [64:0] read_0;
    always @(posedge clock) read_0 <= entries[address_0];
    assign data_0 = read_0;
endmodule

// Reads a matched packet out of the buffer without gaps, and frees its blocks.
module crosslane_reader (
    input wire clock,
    // Reset.
    input wire clear,
    // At m: a packet is matched.
    input wire pop,
    // At m: s is this many cycles after m+1.
    input wire [1:0] delay,
    // From m+1: the packet.
    input wire [3:0] packet_block,
    input wire [5:0] packet_last_word,
    input wire [2:0] packet_blocks,
    input wire packet_input_lane,
    input wire packet_markable,
    input wire packet_multicast,
    input wire packet_more,
    input wire [1:0] packet_port,
    // From m+1: it is on VL15.
    input wire urgent,
    // The block to read.
    output wire [3:0] block,
    // What follows that block must be looked up.
    output wire look,
    // The word to read.
    output wire [6:0] address,
    // A cycle after `address`: the word, below the flag for damage.
    input wire [64:0] stored,
    // A cycle after `block`: the block that follows it.
    input wire [3:0] link,
    // s+1.
    output reg started,
    // The packet's words, from s+2. `bad` flags a damaged word, and all after that is noise.
    output reg word_valid,
    output reg word_last,
    output reg word_bad,
    output reg [63:0] word_data,
    // Frees a block. Credit comes later, so no one takes it while it is still being read.
    output reg free,
    // That block.
    output reg [3:0] freed_block,
    // A cycle after the last word's address: the packet's credit.
    output reg credit_valid,
    output reg credit_lane,
    output reg [2:0] credit_blocks,
    // The same for a VL15 packet, which has none.
    output reg urgent_ending
);
    reg ending;
    // The packet being read is on VL15, or has another copy to come.
    reg is_urgent;
    reg is_kept;
    wire urgent_now;
    wire kept_now;
    // The block of the cycle before.
    reg [3:0] previous;
    reg [1:0] countdown;
    // s.
    reg start;
    reg continuing;
    // Words not yet addressed.
    reg [5:0] left;
    // Only one is.
    reg due;
    reg [2:0] offset;
    wire reading;
    wire ends;
    reg fetching;
    reg opened;
    // The word being fetched was never stored.
    wire run_out;
    reg padding;
    wire [3:0] next_block_late;

    crosslane_delay_next_block next_block (
        .clock(clock),
        .early(link),
        .late(next_block_late)
    );

    assign block = start ? packet_block : ((|offset) ? previous : next_block_late);
    assign look = start || (offset == 3'd6);
    assign address = {block, offset};
    assign urgent_now = start ? urgent : is_urgent;
    assign kept_now = start ? packet_more : is_kept;
    assign reading = start || continuing;
    assign ends = start ? 1'b0 : due;
    assign run_out = word_valid && !word_last && (word_bad || padding);

    always @(posedge clock) begin
        started <= start;
        word_valid <= fetching;
        word_last <= ending;
        word_bad <= stored[64];
        word_data <= stored[63:0];
        free <= opened && !run_out;
        freed_block <= previous;
        credit_valid <= reading && ends && !urgent_now && !kept_now;
        if (start) credit_lane <= packet_input_lane;
        if (start) credit_blocks <= packet_blocks;
        urgent_ending <= reading && ends && urgent_now;
        ending <= reading && ends;
        is_urgent <= urgent_now;
        is_kept <= kept_now;
        previous <= block;
        if (clear) countdown <= 2'd0;
        else if (pop) countdown <= delay;
        else if (|countdown) countdown <= countdown - 2'd1;
        start <= (pop && !(|delay)) || (countdown == 2'd1);
        continuing <= reading && !ends && !clear;
        if (start) left <= packet_last_word;
        else left <= left - 6'd1;
        if (start) due <= packet_last_word == 6'd1;
        else due <= left == 6'd2;
        if (reading && !ends) offset <= (offset + 3'd1) & 3'd7;
        else offset <= 3'd0;
        fetching <= reading;
        opened <= reading && !(|offset) && !kept_now;
        padding <= run_out;
    end

    wire unused = &{1'b0, packet_markable, packet_multicast, packet_port};
endmodule

// A value some cycles later, or at once.
module crosslane_delay_next_block (
    input wire clock,
    // The value now.
    input wire [3:0] early,
    // The value delayed.
    output wire [3:0] late
);
    reg [3:0] stages_0;

    assign late = stages_0;

    always @(posedge clock) begin
        stages_0 <= early;
    end
endmodule

// Works out how long a matched packet keeps its ports busy, for their timers.
module crosslane_span (
    input wire clock,
    // At m: how long the packet waits before it starts.
    input wire [1:0] delay,
    // At m+1: the number of its last word.
    input wire [5:0] last_word,
    // At m+2: what the timers must show a cycle later.
    output reg [5:0] cycles
);
    // The delay, less the three cycles by which a timer runs ahead of the packet's last word.
    reg [5:0] offset;
    // The number of the packet's last cycle: a short one holds its ports for the spacing.
    wire [5:0] last_cycle;

    assign last_cycle = last_word | {3'd0, !(|(last_word & 6'd56)) ? 3'd7 : 3'd0};

    always @(posedge clock) begin
        cycles <= last_cycle + offset;
        offset <= {4'd0, delay} - 6'd3;
    end
endmodule

// An input's queues: one for each output and output lane, or with FIFOs one for each lane.
//
// A queue's oldest descriptor is in `heads`. Each later one is in the buffer's link memory, at the
// first block of the packet before it, and comes back as that packet starts to leave.
module crosslane_queues (
    input wire clock,
    // Reset.
    input wire clear,
    // At h+3: a packet joins this queue, which holds until h+6. With multicast there is a second
    // source, for copies; the two never push in the same cycle.
    input wire pushes_valid_0,
    input wire [1:0] pushes_port_0,
    input wire pushes_lane_0,
    // At h+3: its first block.
    input wire [3:0] push_blocks_0,
    // From h+4: its descriptor.
    input wire [10:0] pushed_0,
    // At h+4: the queue that it has joined.
    output wire joined_valid,
    output wire [1:0] joined_port,
    output wire joined_lane,
    // At h+4: its descriptor.
    output wire [10:0] appended,
    // At h+4: store that descriptor behind `predecessor`.
    output wire append,
    // The first block of the packet before it.
    output reg [3:0] predecessor,
    // For each lane, the outputs that a packet waits for. A new packet shows at h+4.
    output wire [3:0] requests_0,
    // At m: this queue's oldest packet is matched.
    input wire pop_valid,
    input wire [1:0] pop_port,
    input wire pop_lane,
    // At m: a packet from no queue is matched instead.
    input wire bypass,
    // That packet's descriptor.
    input wire [10:0] bypassing,
    // From m+1: the matched packet's descriptor.
    output reg [10:0] popped,
    // At m+1: there is another behind it.
    output wire followed,
    // At s+2: `successor` has been read.
    input wire fetched,
    // The descriptor stored behind the popped packet.
    input wire [10:0] successor
);
    reg [3:0] occupied_0;
    wire push_valid;
    wire [1:0] push_port;
    wire push_lane;
    wire [3:0] push_block;
    // A bit for each source, here and in `linking` and `heading`.
    wire pushing;
    // The one queue whose bit in `occupied` changes.
    wire changing_valid;
    wire [1:0] changing_port;
    wire changing_lane;
    wire [3:0] changed_0;
    wire [1:0] push_fan;
    wire [1:0] pop_fan;
    wire [1:0] push_queue;
    wire [1:0] pop_queue;
    wire [3:0] push_lane_occupied;
    wire found_occupied;
    // h+4.
    reg linking;
    // h+4, and the queue seemed to hold a packet.
    reg behind;
    // The push came too late for a pop of the same queue to see it.
    reg crossed;
    // The pushed packet waits for its turn to write `heads`.
    reg heading;
    // The popped packet had none behind it.
    reg was_last;
    // m+1.
    reg popping;
    // m+2, and a push kept the pop from emptying its queue at m+1.
    reg deferred;
    wire emptying;
    wire refilling;
    wire [1:0] head_queue;
    wire [10:0] head;
    wire [10:0] heads_data_0;
    wire [3:0] tails_data_0;
    wire [3:0] tails_data_1;

    crosslane_ram_heads heads (
        .clock(clock),
        .write(refilling || heading),
        .write_address(head_queue),
        .write_data(head),
        .address_0(pop_queue),
        .data_0(heads_data_0)
    );

    crosslane_ram_tails tails (
        .clock(clock),
        .write(push_valid),
        .write_address(push_queue),
        .write_data(push_block),
        .address_0(pop_queue),
        .address_1(push_queue),
        .data_0(tails_data_0),
        .data_1(tails_data_1)
    );

    assign joined_valid = linking;
    assign joined_port = pushes_port_0;
    assign joined_lane = pushes_lane_0;
    assign appended = pushed_0;
    assign append = behind && !(crossed && was_last);
    assign requests_0 = occupied_0;
    assign followed = popping && !was_last;
    assign push_valid = pushes_valid_0;
    assign push_port = pushes_port_0;
    assign push_lane = pushes_lane_0;
    assign push_block = push_blocks_0;
    assign pushing = {pushes_valid_0};
    assign changing_valid = push_valid ? push_valid : emptying;
    assign changing_port = push_valid ? push_port : pop_port;
    assign changing_lane = push_valid ? push_lane : pop_lane;
    assign changed_0 = (changing_valid && (changing_lane == 1'b0)) ? (4'd1 << changing_port) : 4'd0;
    assign push_fan = push_port;
    assign pop_fan = pop_port;
    assign push_queue = push_fan | {1'b0, push_lane};
    assign pop_queue = pop_fan | {1'b0, pop_lane};
    assign push_lane_occupied = occupied_0;
    assign found_occupied = push_lane_occupied[push_fan];
    assign emptying = (popping || deferred) && was_last && !crossed;
    assign refilling = fetched && !was_last;
    assign head_queue = refilling ? pop_queue : (pushes_port_0 | {1'b0, pushes_lane_0});
    assign head = refilling ? successor : pushed_0;

    always @(posedge clock) begin
        predecessor <= tails_data_1;
        if (bypass) popped <= bypassing;
        else if (pop_valid) popped <= heads_data_0;
        if (clear) occupied_0 <= 4'd0;
        else occupied_0 <= (occupied_0 & ~changed_0) | (push_valid ? changed_0 : 4'd0);
        linking <= pushing;
        behind <= push_valid && found_occupied;
        crossed <= push_valid && (pop_valid || popping) && (pop_queue == push_queue);
        heading <= (!append && linking) || (refilling && heading);
        if (bypass) was_last <= 1'b1;
        else if (pop_valid) was_last <= heads_data_0[3:0] == tails_data_0;
        popping <= pop_valid;
        deferred <= popping && push_valid;
    end
endmodule

// A memory with one write port. It does not reset. With a single entry, addresses are ignored.
module crosslane_ram_tails (
    input wire clock,
    // A bit for each field to write.
    input wire write,
    // The entry to write.
    input wire [1:0] write_address,
    // Its new value.
    input wire [3:0] write_data,
    // The entry to read, for each read port.
    input wire [1:0] address_0,
    input wire [1:0] address_1,
    // What was read.
    output wire [3:0] data_0,
    output wire [3:0] data_1
);
    reg [3:0] entries [0:3];
    always @(posedge clock) if (write) entries[write_address] <= write_data;
    assign data_0 = entries[address_0];
    assign data_1 = entries[address_1];
endmodule

// A memory with one write port. It does not reset. With a single entry, addresses are ignored.
module crosslane_ram_heads (
    input wire clock,
    // A bit for each field to write.
    input wire write,
    // The entry to write.
    input wire [1:0] write_address,
    // Its new value.
    input wire [10:0] write_data,
    // The entry to read, for each read port.
    input wire [1:0] address_0,
    // What was read.
    output wire [10:0] data_0
);
    reg [10:0] entries [0:3];
    always @(posedge clock) if (write) entries[write_address] <= write_data;
    assign data_0 = entries[address_0];
endmodule

// Packs a descriptor into a memory word, and unpacks another. Combinational.
module crosslane_packer (
    // The descriptor to pack.
    input wire [3:0] arriving_block,
    input wire [5:0] arriving_last_word,
    input wire [2:0] arriving_blocks,
    input wire arriving_input_lane,
    input wire arriving_markable,
    input wire arriving_multicast,
    input wire arriving_more,
    input wire [1:0] arriving_port,
    // It, packed.
    output wire [10:0] to_memory,
    // The word to unpack.
    input wire [10:0] from_memory,
    // It, unpacked.
    output wire [3:0] leaving_block,
    output wire [5:0] leaving_last_word,
    output wire [2:0] leaving_blocks,
    output wire leaving_input_lane,
    output wire leaving_markable,
    output wire leaving_multicast,
    output wire leaving_more,
    output wire [1:0] leaving_port
);
    wire [2:0] last_block;

    assign to_memory = {arriving_blocks[0], arriving_last_word, arriving_block};
    assign leaving_block = from_memory[3:0];
    assign leaving_last_word = from_memory[9:4];
    assign leaving_blocks = {(last_block[2:1] + {1'b0, last_block[0] || !from_memory[10]}),
        from_memory[10]};
    assign leaving_input_lane = 1'b0;
    assign leaving_markable = 1'b0;
    assign leaving_multicast = 1'b0;
    assign leaving_more = 1'b0;
    assign leaving_port = 2'd0;
    assign last_block = leaving_last_word[5:3];

    wire unused = &{1'b0, arriving_blocks[2:1], arriving_input_lane, arriving_markable,
        arriving_multicast, arriving_more, arriving_port};
endmodule

// Stores an admitted packet in linked blocks, and checks its end against its PktLen.
//
// Storing stops at the first sign of damage, and that word carries a flag. The output pads what is
// missing, so a short packet never holds up the next.
module crosslane_writer (
    input wire clock,
    // Reset.
    input wire clear,
    // The words, one cycle after the pins.
    input wire word_valid,
    input wire word_last,
    input wire word_bad,
    input wire [63:0] word_data,
    // At h+3: store the packet.
    input wire admitted,
    // At h+2: the number of its last word.
    input wire [5:0] last_word,
    // The next free block.
    input wire [3:0] free_block,
    // Takes it.
    output wire allocate,
    // Three cycles after a word: the packet is shorter or longer than it said.
    output wire wrong_length,
    // Three cycles after a word: its sender ended the packet as bad.
    output wire arrived_bad,
    // Four cycles after a word: writes it.
    output reg write,
    // Where.
    output wire [6:0] address,
    // The word, below the flag for damage.
    output reg [64:0] data,
    // The block being written.
    output reg [3:0] block,
    // `block` is new, and follows `previous` in its packet.
    output reg link,
    // The block before.
    output reg [3:0] previous
);
    reg second_valid;
    reg second_last;
    reg second_bad;
    reg [63:0] second_data;
    reg third_valid;
    reg third_last;
    reg third_bad;
    reg [63:0] third_data;
    reg continuing;
    // Words to come after `third`.
    reg [5:0] left;
    // PktLen makes `third` the last word.
    reg due;
    // No word of its packet follows `third`.
    reg stops;
    reg [2:0] offset;
    reg [2:0] written_offset;
    wire storing;
    wire goes_on;

    assign allocate = storing && !(|offset);
    assign wrong_length = storing && !goes_on && !(due && third_last);
    assign arrived_bad = storing && third_last && third_bad;
    assign address = {block, written_offset};
    assign storing = admitted || continuing;
    assign goes_on = storing && !due && !stops;

    always @(posedge clock) begin
        write <= storing;
        data <= {(wrong_length || arrived_bad), third_data};
        if (allocate) block <= free_block;
        link <= allocate && continuing;
        if (allocate) previous <= block;
        second_valid <= word_valid;
        second_last <= word_last;
        second_bad <= word_bad;
        second_data <= word_data;
        third_valid <= second_valid;
        third_last <= second_last;
        third_bad <= second_bad;
        third_data <= second_data;
        continuing <= goes_on && !clear;
        if (goes_on) left <= left - 6'd1;
        else left <= last_word;
        if (goes_on) due <= left == 6'd1;
        else due <= !(|last_word);
        stops <= second_last || !word_valid;
        if (goes_on) offset <= (offset + 3'd1) & 3'd7;
        else offset <= 3'd0;
        written_offset <= offset;
    end

    wire unused = &{1'b0, third_valid};
endmodule

// What follows each block of an input's buffer: in its packet, in its queue, or among the free.
module crosslane_chains (
    input wire clock,
    // Reset.
    input wire stock_clear,
    input wire stock_valid,
    input wire [3:0] stock_block,
    // A free block.
    output wire [3:0] free_block,
    // Takes it.
    input wire take,
    // Frees `given`.
    input wire give,
    // The block given back.
    input wire [3:0] given,
    // `linked` follows `previous` in its packet.
    input wire link,
    // The earlier block.
    input wire [3:0] previous,
    // The later one.
    input wire [3:0] linked,
    // `appended` follows the packet at `predecessor` in its queue.
    input wire append,
    // The earlier packet's first block.
    input wire [3:0] predecessor,
    // The later packet's descriptor.
    input wire [10:0] appended,
    // Looks up what follows `block`.
    input wire look,
    // The block to look up.
    input wire [3:0] block,
    // A cycle later: the next block of its packet.
    output wire [3:0] next_block,
    // A cycle later: for a first block, the descriptor of the next packet.
    output wire [10:0] successor
);
    // `append` needs the link memory.
    wire sharing;
    wire freeing;
    wire [3:0] written;
    wire [3:0] free_list_head;
    wire [3:0] free_list_count;
    wire [14:0] links_data_0;

    crosslane_free_list free_list (
        .clock(clock),
        .clear(stock_clear),
        .head(free_list_head),
        .take(take),
        .give(freeing),
        .block(stock_valid ? stock_block : given),
        .count(free_list_count)
    );

    crosslane_ram_links links (
        .clock(clock),
        .write({sharing, link}),
        .write_address(sharing ? predecessor : previous),
        .write_data({appended, written}),
        .address_0(block),
        .data_0(links_data_0)
    );

    assign free_block = free_list_head;
    assign next_block = links_data_0[3:0];
    assign successor = links_data_0[14:4];
    assign sharing = append;
    assign freeing = give || stock_valid;
    assign written = linked;

    wire unused = &{1'b0, look, free_list_count};
endmodule

// A memory with one write port. It does not reset. With a single entry, addresses are ignored.
module crosslane_ram_links (
    input wire clock,
    // A bit for each field to write.
    input wire [1:0] write,
    // The entry to write.
    input wire [3:0] write_address,
    // Its new value.
    input wire [14:0] write_data,
    // The entry to read, for each read port.
    input wire [3:0] address_0,
    // What was read.
    output wire [14:0] data_0
);
    (* no_rw_check *) reg [14:0] entries [0:15];
    always @(posedge clock) if (write[0]) entries[write_address][3:0] <= write_data[3:0];
    always @(posedge clock) if (write[1]) entries[write_address][14:4] <= write_data[14:4];
    reg [14:0] read_0;
    always @(posedge clock) read_0 <= entries[address_0];
    assign data_0 = read_0;
endmodule

// Unused blocks of an input's buffer, in a ring. Credits keep it from running dry.
module crosslane_free_list (
    input wire clock,
    // Empties it.
    input wire clear,
    // The block that has been free longest.
    output wire [3:0] head,
    // Takes `head` out.
    input wire take,
    // Puts `block` in.
    input wire give,
    // The block given back.
    input wire [3:0] block,
    // The blocks in it, unless it is full.
    output wire [3:0] count
);
    reg [3:0] front;
    reg [3:0] back;
    wire [3:0] ring_data_0;

    crosslane_ram_ring ring (
        .clock(clock),
        .write(give),
        .write_address(back),
        .write_data(block),
        .address_0(front),
        .data_0(ring_data_0)
    );

    assign head = ring_data_0;
    assign count = back - front;

    always @(posedge clock) begin
        if (clear) front <= 4'd0;
        else if (take) front <= front + 4'd1;
        if (clear) back <= 4'd0;
        else if (give) back <= back + 4'd1;
    end
endmodule

// A memory with one write port. It does not reset. With a single entry, addresses are ignored.
module crosslane_ram_ring (
    input wire clock,
    // A bit for each field to write.
    input wire write,
    // The entry to write.
    input wire [3:0] write_address,
    // Its new value.
    input wire [3:0] write_data,
    // The entry to read, for each read port.
    input wire [3:0] address_0,
    // What was read.
    output wire [3:0] data_0
);
    (* no_rw_check *) reg [3:0] entries [0:15];
    always @(posedge clock) if (write) entries[write_address] <= write_data;
    assign data_0 = entries[address_0];
endmodule

// Decides whether a packet is stored, and keeps count of the credit that its sender has spent.
module crosslane_admission (
    input wire clock,
    // Reset.
    input wire sweep_active,
    input wire [6:0] sweep_index,
    input wire sweep_advertise,
    // The message on this input's control pins.
    input wire [31:0] advertised,
    // At h+1: a packet starts.
    input wire start,
    // At h+1: a packet starts that is not read.
    input wire too_soon,
    // At h+1: the lane that it came on.
    input wire input_lane,
    // At h+2.
    input wire header_lane,
    input wire header_lane_exists,
    input wire header_urgent,
    input wire header_malformed,
    input wire [10:0] header_length,
    input wire [5:0] header_last_word,
    input wire [7:0] header_blocks,
    input wire header_has_fecn,
    // At h+2: it has an output.
    input wire routed,
    // At h+2: its output and output lane, valid if the SL has a lane.
    input wire target_valid,
    input wire [1:0] target_port,
    input wire target_lane,
    // At h+2: some of its copies have no lane.
    input wire lacking,
    // At h+2: the input holds a VL15 packet.
    input wire mailbox_full,
    // At h+3: the packet is stored.
    output reg stored,
    // At h+3: it is stored for this output, and valid if it joins a data lane's queue.
    output reg admitted_valid,
    output reg [1:0] admitted_port,
    output reg admitted_lane,
    // At h+3: it is dropped, and its sender is owed credit.
    output reg refund,
    // A bit for each event: at h+2 that it is received, and at h+3 its first fault.
    output wire [16:0] events
);
    // A bit for each cause to drop it.
    reg [6:0] faults;
    wire dropped;
    reg judging;
    reg unread;
    // The lane's credit before this packet. It never exceeds a lane's share, so the totals that it
    // comes from need only their low bits.
    reg [4:0] free;
    reg [4:0] spent;
    reg [4:0] total;
    reg recording;
    wire [5:0] causes;
    wire [6:0] first_fault_choice;
    wire [6:0] first_fault_following;
    wire [4:0] limits_data_0;
    wire [4:0] received_data_0;

    crosslane_round_robin first_fault (
        .requests(faults),
        .pointer(7'd0),
        .choice(first_fault_choice),
        .following(first_fault_following)
    );

    crosslane_ram_limits limits (
        .clock(clock),
        .write(advertised[16]),
        .write_address(advertised[12]),
        .write_data(advertised[4:0]),
        .address_0(input_lane),
        .data_0(limits_data_0)
    );

    crosslane_ram_limits received (
        .clock(clock),
        .write(recording || sweep_active),
        .write_address(sweep_active ? sweep_index[0] : header_lane),
        .write_data(total),
        .address_0(input_lane),
        .data_0(received_data_0)
    );

    assign events = {3'd0, {7'd0, first_fault_choice} | ((judging && !header_malformed) ? 14'd12288
        : 14'd0)};
    assign dropped = |causes;
    assign causes = {(!header_urgent && !target_valid), !routed, (header_urgent && mailbox_full),
        (!header_urgent && ({3'd0, free} < header_blocks)), (!header_lane_exists && !header_urgent),
        header_malformed};

    always @(posedge clock) begin
        stored <= judging && !dropped;
        admitted_valid <= judging && !dropped && !header_urgent;
        if (judging) admitted_port <= target_port;
        if (judging) admitted_lane <= target_lane;
        refund <= judging && header_lane_exists && dropped;
        faults <= (judging ? ({causes, 1'b0} | {lacking, 6'd0}) : 7'd0) | {6'd0, unread};
        judging <= start;
        unread <= too_soon;
        free <= limits_data_0 - received_data_0;
        spent <= received_data_0;
        if (sweep_active) total <= 5'd0;
        else total <= spent + header_blocks[4:0];
        recording <= judging && header_lane_exists;
    end

    wire unused = &{1'b0, sweep_index[6:1], sweep_advertise, advertised[11:5], advertised[15:13],
        advertised[31:17], header_length, header_last_word, header_has_fecn, first_fault_following};
endmodule

// A memory with one write port. It does not reset. With a single entry, addresses are ignored.
module crosslane_ram_limits (
    input wire clock,
    // A bit for each field to write.
    input wire write,
    // The entry to write.
    input wire write_address,
    // Its new value.
    input wire [4:0] write_data,
    // The entry to read, for each read port.
    input wire address_0,
    // What was read.
    output wire [4:0] data_0
);
    reg [4:0] entry;
    wire unused = &{1'b0, write_address, address_0};
    always @(posedge clock) if (write) entry <= write_data;
    assign data_0 = entry;
endmodule

// Picks the first request at or after a pointer, wrapping round. Combinational.
//
// A pointer is a mask of the positions from it upwards; 0 points at position 0.
module crosslane_round_robin (
    // A bit for each requester.
    input wire [6:0] requests,
    // Whose turn comes first.
    input wire [6:0] pointer,
    // The request picked, if any.
    output wire [6:0] choice,
    // The pointer to one past the choice.
    output wire [6:0] following
);
    wire [6:0] ahead;
    // Stage n has the bits set that lie up to 2^n above a request.
    wire [6:0] smear_ahead_0;
    wire [6:0] smear_ahead_1;
    wire [6:0] smear_ahead_2;
    wire [6:0] smear_ahead_3;
    wire [6:0] smear_any_0;
    wire [6:0] smear_any_1;
    wire [6:0] smear_any_2;
    wire [6:0] smear_any_3;
    wire [6:0] above_ahead;
    wire [6:0] above_any;

    assign choice = (|ahead) ? (ahead & ~above_ahead) : (requests & ~above_any);
    assign following = (|ahead) ? above_ahead : above_any;
    assign ahead = requests & pointer;
    assign smear_ahead_0 = {ahead[5:0], 1'b0};
    assign smear_ahead_1 = smear_ahead_0 | {smear_ahead_0[5:0], 1'b0};
    assign smear_ahead_2 = smear_ahead_1 | {smear_ahead_1[4:0], 2'd0};
    assign smear_ahead_3 = smear_ahead_2 | {smear_ahead_2[2:0], 4'd0};
    assign smear_any_0 = {requests[5:0], 1'b0};
    assign smear_any_1 = smear_any_0 | {smear_any_0[5:0], 1'b0};
    assign smear_any_2 = smear_any_1 | {smear_any_1[4:0], 2'd0};
    assign smear_any_3 = smear_any_2 | {smear_any_2[2:0], 4'd0};
    assign above_ahead = smear_ahead_3;
    assign above_any = smear_any_3;
endmodule

// An input's tables: DLID to output, and then output and SL to lane.
module crosslane_router (
    input wire clock,
    // This input.
    input wire [1:0] own,
    // Writes the multicast table.
    input wire group_write_halves,
    input wire group_write_group,
    input wire [3:0] group_write_mask,
    // Writes the forwarding table.
    input wire route_write_valid,
    input wire [3:0] route_write_lid,
    input wire [2:0] route_write_entry,
    // Writes the SL-to-lane table.
    input wire lane_write_valid,
    input wire lane_write_early,
    input wire [5:0] lane_write_address,
    input wire lane_write_entry,
    // At h.
    input wire [15:0] dlid,
    // At h.
    input wire [3:0] early_sl,
    // At h+1: a packet starts.
    input wire start,
    // At h+1.
    input wire [3:0] sl,
    // At h+1: it is on VL15.
    input wire urgent,
    // At h+1: where the permissive LID leads on that lane, if anywhere.
    input wire directed_valid,
    input wire [1:0] directed_port,
    input wire directed_lane,
    // At h+2: the packet has an output.
    output reg routed,
    // At h+2: its output, or that of its first copy.
    output reg [1:0] port,
    // At h+2: it has an output lane.
    output wire has_lane,
    // At h+2: its output lane.
    output wire lane,
    // At h+2: some of its copies have none.
    output reg lacking,
    // From h+2: where its copies go.
    output reg fanout_multicast,
    output reg fanout_more,
    output reg [3:0] fanout_outputs,
    output reg [3:0] fanout_sl,
    // The output of a later copy.
    input wire [1:0] copy_port,
    // Its service level.
    input wire [3:0] copy_sl,
    // Its lane.
    output wire copy_lane
);
    reg in_table;
    reg permissive;
    reg [3:0] level;
    wire [2:0] routes_data_0;
    wire lanes_data_0;

    crosslane_ram routes (
        .clock(clock),
        .write(route_write_valid),
        .write_address(route_write_lid),
        .write_data(route_write_entry),
        .address_0(dlid[3:0]),
        .data_0(routes_data_0)
    );

    crosslane_ram_lanes lanes (
        .clock(clock),
        .write(lane_write_valid),
        .write_address(lane_write_address),
        .write_data(lane_write_entry),
        .address_0({port, level}),
        .data_0(lanes_data_0)
    );

    assign has_lane = lanes_data_0;
    assign lane = 1'b0;
    assign copy_lane = 1'b0;

    always @(posedge clock) begin
        if (permissive && urgent && directed_valid) routed <= 1'b1;
        else routed <= in_table && routes_data_0[0];
        if (permissive && urgent && directed_valid) port <= directed_port;
        else port <= routes_data_0[2:1];
        lacking <= 1'b0;
        if (start) fanout_multicast <= 1'b0;
        if (start) fanout_more <= 1'b0;
        if (start) fanout_outputs <= 4'd0;
        if (start) fanout_sl <= sl;
        in_table <= dlid < 16'd16;
        permissive <= dlid == 16'd65535;
        level <= sl;
    end

    wire unused = &{1'b0, own, group_write_halves, group_write_group, group_write_mask,
        lane_write_early, early_sl, directed_lane, copy_port, copy_sl};
endmodule

// A memory with one write port. It does not reset. With a single entry, addresses are ignored.
module crosslane_ram_lanes (
    input wire clock,
    // A bit for each field to write.
    input wire write,
    // The entry to write.
    input wire [5:0] write_address,
    // Its new value.
    input wire write_data,
    // The entry to read, for each read port.
    input wire [5:0] address_0,
    // What was read.
    output wire data_0
);
    reg [0:0] entries [0:63];
    always @(posedge clock) if (write) entries[write_address] <= write_data;
    assign data_0 = entries[address_0];
endmodule

// A memory with one write port. It does not reset. With a single entry, addresses are ignored.
module crosslane_ram (
    input wire clock,
    // A bit for each field to write.
    input wire write,
    // The entry to write.
    input wire [3:0] write_address,
    // Its new value.
    input wire [2:0] write_data,
    // The entry to read, for each read port.
    input wire [3:0] address_0,
    // What was read.
    output wire [2:0] data_0
);
    reg [2:0] entries [0:15];
    always @(posedge clock) if (write) entries[write_address] <= write_data;
    reg [2:0] read_0;
    always @(posedge clock) read_0 <= entries[address_0];
    assign data_0 = read_0;
endmodule

// Finds where packets start, and reads their LRH.
module crosslane_parser (
    input wire clock,
    // Words count only while this is high.
    input wire ready,
    // The pins.
    input wire rx_valid,
    input wire rx_last,
    input wire rx_bad,
    input wire [63:0] rx_data,
    // The words, one cycle after the pins.
    output reg word_valid,
    output reg word_last,
    output reg word_bad,
    output reg [63:0] word_data,
    // At h: the DLID, if the word on the pins is a header.
    output wire [15:0] dlid,
    // At h: its service level.
    output wire [3:0] early_sl,
    // At h+1: a packet starts.
    output reg start,
    // At h+1: a packet starts too soon after the one before, and is not read.
    output reg too_soon,
    // At h+1: the lane that it came on.
    output wire lane,
    // At h+1: its service level.
    output wire [3:0] sl,
    // At h+1: it is on VL15, and the switch has that lane.
    output wire urgent,
    // From h+2 until the next packet's.
    output reg header_lane,
    output reg header_lane_exists,
    output reg header_urgent,
    output reg header_malformed,
    output reg [10:0] header_length,
    output reg [5:0] header_last_word,
    output reg [7:0] header_blocks,
    output reg header_has_fecn
);
    // Cycles until a packet may start.
    reg [2:0] rest;
    wire starting;
    wire [31:0] on_pins;
    wire [47:0] lrh;
    wire [1:0] next_header;
    wire [10:0] length;
    wire [10:0] last_unit;
    wire [4:0] least;

    assign dlid = {on_pins[23:16], on_pins[31:24]};
    assign early_sl = on_pins[15:12];
    assign lane = lrh[4];
    assign sl = lrh[15:12];
    assign urgent = 1'b0;
    assign starting = rx_valid && ready && (!word_valid || word_last);
    assign on_pins = rx_data[31:0];
    assign lrh = word_data[47:0];
    assign next_header = lrh[9:8];
    assign length = {lrh[34:32], lrh[47:40]};
    assign last_unit = length - 11'd1;
    assign least = next_header[1] ? (next_header[0] ? 5'd16 : 5'd6) : 5'd5;

    always @(posedge clock) begin
        word_valid <= rx_valid && ready;
        word_last <= rx_last;
        word_bad <= rx_bad;
        word_data <= rx_data;
        start <= starting && !(|rest);
        too_soon <= starting && (|rest);
        if (start) header_lane <= lane;
        if (start) header_lane_exists <= lrh[7:4] < 4'd1;
        if (start) header_urgent <= urgent;
        if (start) header_malformed <= (|lrh[3:0]) || (length < {6'd0, least}) || (length > 11'd95)
            || (urgent && ((next_header != 2'd2) || (length > 11'd95)));
        if (start) header_length <= length;
        if (start) header_last_word <= last_unit[6:1];
        if (start) header_blocks <= {1'b0, length[10:4]} + 8'd1;
        if (start) header_has_fecn <= next_header[1];
        if (!ready) rest <= 3'd0;
        else if (|rest) rest <= rest - 3'd1;
        else if (starting) rest <= 3'd7;
    end

    wire unused = &{1'b0, on_pins[11:0], lrh[11:10], lrh[31:16], lrh[39:35], last_unit[0],
        last_unit[10:7]};
endmodule

// Every port's counters.
module crosslane_counters (
    input wire clock,
    // Reset.
    input wire clear,
    // The turns count from when this rises.
    input wire ready,
    // What happens at each port.
    input wire [16:0] events_flags_0,
    input wire [10:0] events_received_0,
    input wire [10:0] events_sent_0,
    input wire [16:0] events_flags_1,
    input wire [10:0] events_received_1,
    input wire [10:0] events_sent_1,
    input wire [16:0] events_flags_2,
    input wire [10:0] events_received_2,
    input wire [10:0] events_sent_2,
    input wire [16:0] events_flags_3,
    input wire [10:0] events_received_3,
    input wire [10:0] events_sent_3,
    // The management access.
    input wire [16:0] access_register,
    input wire [23:0] access_address,
    input wire access_has_port,
    input wire [1:0] access_port,
    input wire [31:0] access_data,
    input wire access_writes,
    input wire access_write,
    input wire access_counting,
    // What it reads here, for one cycle.
    output wire [31:0] value
);
    wire [31:0] banks_0_value;

    crosslane_counter_bank banks_0 (
        .clock(clock),
        .clear(clear),
        .ready(ready),
        .bank(2'd0),
        .events_flags_0(events_flags_0),
        .events_received_0(events_received_0),
        .events_sent_0(events_sent_0),
        .events_flags_1(events_flags_1),
        .events_received_1(events_received_1),
        .events_sent_1(events_sent_1),
        .events_flags_2(events_flags_2),
        .events_received_2(events_received_2),
        .events_sent_2(events_sent_2),
        .events_flags_3(events_flags_3),
        .events_received_3(events_received_3),
        .events_sent_3(events_sent_3),
        .access_register(access_register),
        .access_address(access_address),
        .access_has_port(access_has_port),
        .access_port(access_port),
        .access_data(access_data),
        .access_writes(access_writes),
        .access_write(access_write),
        .access_counting(access_counting),
        .value(banks_0_value)
    );

    assign value = banks_0_value;
endmodule

// All counters of the ports that take turns together.
module crosslane_counter_bank (
    input wire clock,
    // Reset.
    input wire clear,
    // The turns count from when this rises.
    input wire ready,
    // The bits of these ports' numbers above their turns.
    input wire [1:0] bank,
    // What happens at each port.
    input wire [16:0] events_flags_0,
    input wire [10:0] events_received_0,
    input wire [10:0] events_sent_0,
    input wire [16:0] events_flags_1,
    input wire [10:0] events_received_1,
    input wire [10:0] events_sent_1,
    input wire [16:0] events_flags_2,
    input wire [10:0] events_received_2,
    input wire [10:0] events_sent_2,
    input wire [16:0] events_flags_3,
    input wire [10:0] events_received_3,
    input wire [10:0] events_sent_3,
    // The management access.
    input wire [16:0] access_register,
    input wire [23:0] access_address,
    input wire access_has_port,
    input wire [1:0] access_port,
    input wire [31:0] access_data,
    input wire access_writes,
    input wire access_write,
    input wire access_counting,
    // What it reads here: for one cycle, three after it meets its port's turn.
    output reg [31:0] value
);
    reg [1:0] turn;
    // The turn that has come when the addressed port's counts are about to be complete.
    wire [1:0] awaited;
    wire [3:0] index;
    // A bit for each ring.
    reg addressed_0;
    reg addressed_1;
    reg addressed_2;
    reg addressed_3;
    reg addressed_4;
    reg addressed_5;
    reg addressed_6;
    reg addressed_7;
    reg addressed_8;
    reg looking;
    wire [31:0] read;
    wire [2:0] collectors_0_collected;
    wire collectors_1_collected;
    wire collectors_2_collected;
    wire collectors_3_collected;
    wire collectors_4_collected;
    wire collectors_5_collected;
    wire collectors_6_collected;
    wire [1:0] collectors_7_collected;
    wire [1:0] collectors_8_collected;
    wire collectors_9_collected;
    wire collectors_10_collected;
    wire collectors_11_collected;
    wire collectors_12_collected;
    wire [6:0] collectors_13_collected;
    wire collectors_14_collected;
    wire [6:0] collectors_15_collected;
    wire [1:0] collectors_16_collected;
    wire [3:0] rings_0_seen;
    wire [3:0] rings_1_seen;
    wire [3:0] rings_2_seen;
    wire [3:0] rings_3_seen;
    wire [3:0] rings_4_seen;
    wire [3:0] rings_5_seen;
    wire [3:0] rings_6_seen;
    wire [3:0] rings_7_seen;
    wire [3:0] rings_8_seen;

    crosslane_collector collectors_0 (
        .clock(clock),
        .clear(clear),
        .turn(turn),
        .happened_0(events_flags_0[0]),
        .happened_1(events_flags_1[0]),
        .happened_2(events_flags_2[0]),
        .happened_3(events_flags_3[0]),
        .amounts_0(3'd1),
        .amounts_1(3'd1),
        .amounts_2(3'd1),
        .amounts_3(3'd1),
        .collected(collectors_0_collected)
    );

    crosslane_collector_collectors collectors_1 (
        .clock(clock),
        .clear(clear),
        .turn(turn),
        .happened_0(events_flags_0[1]),
        .happened_1(events_flags_1[1]),
        .happened_2(events_flags_2[1]),
        .happened_3(events_flags_3[1]),
        .amounts_0(1'b1),
        .amounts_1(1'b1),
        .amounts_2(1'b1),
        .amounts_3(1'b1),
        .collected(collectors_1_collected)
    );

    crosslane_collector_collectors collectors_2 (
        .clock(clock),
        .clear(clear),
        .turn(turn),
        .happened_0(events_flags_0[2]),
        .happened_1(events_flags_1[2]),
        .happened_2(events_flags_2[2]),
        .happened_3(events_flags_3[2]),
        .amounts_0(1'b1),
        .amounts_1(1'b1),
        .amounts_2(1'b1),
        .amounts_3(1'b1),
        .collected(collectors_2_collected)
    );

    crosslane_collector_collectors collectors_3 (
        .clock(clock),
        .clear(clear),
        .turn(turn),
        .happened_0(events_flags_0[3]),
        .happened_1(events_flags_1[3]),
        .happened_2(events_flags_2[3]),
        .happened_3(events_flags_3[3]),
        .amounts_0(1'b1),
        .amounts_1(1'b1),
        .amounts_2(1'b1),
        .amounts_3(1'b1),
        .collected(collectors_3_collected)
    );

    crosslane_collector_collectors collectors_4 (
        .clock(clock),
        .clear(clear),
        .turn(turn),
        .happened_0(events_flags_0[4]),
        .happened_1(events_flags_1[4]),
        .happened_2(events_flags_2[4]),
        .happened_3(events_flags_3[4]),
        .amounts_0(1'b1),
        .amounts_1(1'b1),
        .amounts_2(1'b1),
        .amounts_3(1'b1),
        .collected(collectors_4_collected)
    );

    crosslane_collector_collectors collectors_5 (
        .clock(clock),
        .clear(clear),
        .turn(turn),
        .happened_0(events_flags_0[5]),
        .happened_1(events_flags_1[5]),
        .happened_2(events_flags_2[5]),
        .happened_3(events_flags_3[5]),
        .amounts_0(1'b1),
        .amounts_1(1'b1),
        .amounts_2(1'b1),
        .amounts_3(1'b1),
        .collected(collectors_5_collected)
    );

    crosslane_collector_collectors collectors_6 (
        .clock(clock),
        .clear(clear),
        .turn(turn),
        .happened_0(events_flags_0[6]),
        .happened_1(events_flags_1[6]),
        .happened_2(events_flags_2[6]),
        .happened_3(events_flags_3[6]),
        .amounts_0(1'b1),
        .amounts_1(1'b1),
        .amounts_2(1'b1),
        .amounts_3(1'b1),
        .collected(collectors_6_collected)
    );

    crosslane_collector_collectors_2 collectors_7 (
        .clock(clock),
        .clear(clear),
        .turn(turn),
        .happened_0(events_flags_0[7]),
        .happened_1(events_flags_1[7]),
        .happened_2(events_flags_2[7]),
        .happened_3(events_flags_3[7]),
        .amounts_0(2'd1),
        .amounts_1(2'd1),
        .amounts_2(2'd1),
        .amounts_3(2'd1),
        .collected(collectors_7_collected)
    );

    crosslane_collector_collectors_2 collectors_8 (
        .clock(clock),
        .clear(clear),
        .turn(turn),
        .happened_0(events_flags_0[8]),
        .happened_1(events_flags_1[8]),
        .happened_2(events_flags_2[8]),
        .happened_3(events_flags_3[8]),
        .amounts_0(2'd1),
        .amounts_1(2'd1),
        .amounts_2(2'd1),
        .amounts_3(2'd1),
        .collected(collectors_8_collected)
    );

    crosslane_collector_collectors collectors_9 (
        .clock(clock),
        .clear(clear),
        .turn(turn),
        .happened_0(events_flags_0[9]),
        .happened_1(events_flags_1[9]),
        .happened_2(events_flags_2[9]),
        .happened_3(events_flags_3[9]),
        .amounts_0(1'b1),
        .amounts_1(1'b1),
        .amounts_2(1'b1),
        .amounts_3(1'b1),
        .collected(collectors_9_collected)
    );

    crosslane_collector_collectors collectors_10 (
        .clock(clock),
        .clear(clear),
        .turn(turn),
        .happened_0(events_flags_0[10]),
        .happened_1(events_flags_1[10]),
        .happened_2(events_flags_2[10]),
        .happened_3(events_flags_3[10]),
        .amounts_0(1'b1),
        .amounts_1(1'b1),
        .amounts_2(1'b1),
        .amounts_3(1'b1),
        .collected(collectors_10_collected)
    );

    crosslane_collector_collectors collectors_11 (
        .clock(clock),
        .clear(clear),
        .turn(turn),
        .happened_0(events_flags_0[11]),
        .happened_1(events_flags_1[11]),
        .happened_2(events_flags_2[11]),
        .happened_3(events_flags_3[11]),
        .amounts_0(1'b1),
        .amounts_1(1'b1),
        .amounts_2(1'b1),
        .amounts_3(1'b1),
        .collected(collectors_11_collected)
    );

    crosslane_collector_collectors collectors_12 (
        .clock(clock),
        .clear(clear),
        .turn(turn),
        .happened_0(events_flags_0[12]),
        .happened_1(events_flags_1[12]),
        .happened_2(events_flags_2[12]),
        .happened_3(events_flags_3[12]),
        .amounts_0(1'b1),
        .amounts_1(1'b1),
        .amounts_2(1'b1),
        .amounts_3(1'b1),
        .collected(collectors_12_collected)
    );

    crosslane_collector_collectors_3 collectors_13 (
        .clock(clock),
        .clear(clear),
        .turn(turn),
        .happened_0(events_flags_0[13]),
        .happened_1(events_flags_1[13]),
        .happened_2(events_flags_2[13]),
        .happened_3(events_flags_3[13]),
        .amounts_0(events_received_0[6:0]),
        .amounts_1(events_received_1[6:0]),
        .amounts_2(events_received_2[6:0]),
        .amounts_3(events_received_3[6:0]),
        .collected(collectors_13_collected)
    );

    crosslane_collector_collectors collectors_14 (
        .clock(clock),
        .clear(clear),
        .turn(turn),
        .happened_0(events_flags_0[14]),
        .happened_1(events_flags_1[14]),
        .happened_2(events_flags_2[14]),
        .happened_3(events_flags_3[14]),
        .amounts_0(1'b1),
        .amounts_1(1'b1),
        .amounts_2(1'b1),
        .amounts_3(1'b1),
        .collected(collectors_14_collected)
    );

    crosslane_collector_collectors_3 collectors_15 (
        .clock(clock),
        .clear(clear),
        .turn(turn),
        .happened_0(events_flags_0[15]),
        .happened_1(events_flags_1[15]),
        .happened_2(events_flags_2[15]),
        .happened_3(events_flags_3[15]),
        .amounts_0(events_sent_0[6:0]),
        .amounts_1(events_sent_1[6:0]),
        .amounts_2(events_sent_2[6:0]),
        .amounts_3(events_sent_3[6:0]),
        .collected(collectors_15_collected)
    );

    crosslane_collector_collectors_2 collectors_16 (
        .clock(clock),
        .clear(clear),
        .turn(turn),
        .happened_0(events_flags_0[16]),
        .happened_1(events_flags_1[16]),
        .happened_2(events_flags_2[16]),
        .happened_3(events_flags_3[16]),
        .amounts_0(2'd1),
        .amounts_1(2'd1),
        .amounts_2(2'd1),
        .amounts_3(2'd1),
        .collected(collectors_16_collected)
    );

    crosslane_ring rings_0 (
        .clock(clock),
        .amount(collectors_0_collected),
        .look(looking && addressed_0),
        .clear(clear || (looking && addressed_0 && access_writes)),
        .seen(rings_0_seen)
    );

    crosslane_ring_rings rings_1 (
        .clock(clock),
        .amount(collectors_1_collected),
        .look(looking && addressed_1),
        .clear(clear || (looking && addressed_1 && access_writes)),
        .seen(rings_1_seen)
    );

    crosslane_ring_rings rings_2 (
        .clock(clock),
        .amount(collectors_2_collected),
        .look(looking && addressed_2),
        .clear(clear || (looking && addressed_2 && access_writes)),
        .seen(rings_2_seen)
    );

    crosslane_ring_rings rings_3 (
        .clock(clock),
        .amount(collectors_3_collected),
        .look(looking && addressed_3),
        .clear(clear || (looking && addressed_3 && access_writes)),
        .seen(rings_3_seen)
    );

    crosslane_ring_rings rings_4 (
        .clock(clock),
        .amount(collectors_5_collected),
        .look(looking && addressed_4),
        .clear(clear || (looking && addressed_4 && access_writes)),
        .seen(rings_4_seen)
    );

    crosslane_ring_rings rings_5 (
        .clock(clock),
        .amount(collectors_6_collected),
        .look(looking && addressed_5),
        .clear(clear || (looking && addressed_5 && access_writes)),
        .seen(rings_5_seen)
    );

    crosslane_ring_rings_2 rings_6 (
        .clock(clock),
        .amount(collectors_7_collected),
        .look(looking && addressed_6),
        .clear(clear || (looking && addressed_6 && access_writes)),
        .seen(rings_6_seen)
    );

    crosslane_ring_rings_2 rings_7 (
        .clock(clock),
        .amount(collectors_8_collected),
        .look(looking && addressed_7),
        .clear(clear || (looking && addressed_7 && access_writes)),
        .seen(rings_7_seen)
    );

    crosslane_ring_rings rings_8 (
        .clock(clock),
        .amount(collectors_9_collected),
        .look(looking && addressed_8),
        .clear(clear || (looking && addressed_8 && access_writes)),
        .seen(rings_8_seen)
    );

    assign awaited = access_port + 2'd3;
    assign index = access_address[5:2];
    assign read = {28'd0, rings_0_seen | rings_1_seen | rings_2_seen | rings_3_seen | rings_4_seen |
        rings_5_seen | rings_6_seen | rings_7_seen | rings_8_seen};

    always @(posedge clock) begin
        value <= read;
        if (ready) turn <= turn + 2'd1;
        else turn <= 2'd1;
        addressed_0 <= access_register[13] && (index == 4'd0);
        addressed_1 <= access_register[13] && (index == 4'd1);
        addressed_2 <= access_register[13] && (index == 4'd2);
        addressed_3 <= access_register[13] && (index == 4'd3);
        addressed_4 <= access_register[13] && (index == 4'd5);
        addressed_5 <= access_register[13] && (index == 4'd6);
        addressed_6 <= access_register[13] && (index == 4'd7);
        addressed_7 <= access_register[13] && (index == 4'd8);
        addressed_8 <= access_register[13] && (index == 4'd9);
        looking <= access_counting && access_has_port && (2'd0 == bank) && (turn == awaited);
    end

    wire unused = &{1'b0, events_received_0[10:7], events_sent_0[10:7], events_received_1[10:7],
        events_sent_1[10:7], events_received_2[10:7], events_sent_2[10:7], events_received_3[10:7],
        events_sent_3[10:7], access_register[12:0], access_register[16:14], access_address[1:0],
        access_address[23:6], access_data, access_write, collectors_4_collected,
        collectors_10_collected, collectors_11_collected, collectors_12_collected,
        collectors_13_collected, collectors_14_collected, collectors_15_collected,
        collectors_16_collected};
endmodule

// One counter of each of several ports, going round past one adder. A count stops when full.
//
// Filling, clearing and reading each have a register to themselves, whose set or reset does the
// work without a gate for each bit.
module crosslane_ring_rings_2 (
    input wire clock,
    // What to add to a port's count.
    input wire [1:0] amount,
    // Three cycles later: read that count.
    input wire look,
    // Three cycles later: set it to 0.
    input wire clear,
    // A cycle after `look`: the count. It is 0 at other times.
    output reg [3:0] seen
);
    reg [1:0] added;
    wire [4:0] sum;
    reg overflow;
    reg [3:0] counts_0;
    reg [3:0] counts_1;
    reg [3:0] counts_2;
    reg [3:0] counts_3;
    wire [3:0] oldest;

    assign sum = {1'b0, oldest} + {3'd0, added};
    assign oldest = counts_3;

    always @(posedge clock) begin
        if (look) seen <= counts_1;
        else seen <= 4'd0;
        added <= amount;
        overflow <= sum[4];
        counts_0 <= sum[3:0];
        if (overflow) counts_1 <= 4'd15;
        else counts_1 <= counts_0;
        if (!clear) counts_2 <= counts_1;
        else counts_2 <= 4'd0;
        counts_3 <= counts_2;
    end
endmodule

// One counter of each of several ports, going round past one adder. A count stops when full.
//
// Filling, clearing and reading each have a register to themselves, whose set or reset does the
// work without a gate for each bit.
module crosslane_ring_rings (
    input wire clock,
    // What to add to a port's count.
    input wire amount,
    // Three cycles later: read that count.
    input wire look,
    // Three cycles later: set it to 0.
    input wire clear,
    // A cycle after `look`: the count. It is 0 at other times.
    output reg [3:0] seen
);
    reg added;
    wire [4:0] sum;
    reg overflow;
    reg [3:0] counts_0;
    reg [3:0] counts_1;
    reg [3:0] counts_2;
    reg [3:0] counts_3;
    wire [3:0] oldest;

    assign sum = {1'b0, oldest} + {4'd0, added};
    assign oldest = counts_3;

    always @(posedge clock) begin
        if (look) seen <= counts_1;
        else seen <= 4'd0;
        added <= amount;
        overflow <= sum[4];
        counts_0 <= sum[3:0];
        if (overflow) counts_1 <= 4'd15;
        else counts_1 <= counts_0;
        if (!clear) counts_2 <= counts_1;
        else counts_2 <= 4'd0;
        counts_3 <= counts_2;
    end
endmodule

// One counter of each of several ports, going round past one adder. A count stops when full.
//
// Filling, clearing and reading each have a register to themselves, whose set or reset does the
// work without a gate for each bit.
module crosslane_ring (
    input wire clock,
    // What to add to a port's count.
    input wire [2:0] amount,
    // Three cycles later: read that count.
    input wire look,
    // Three cycles later: set it to 0.
    input wire clear,
    // A cycle after `look`: the count. It is 0 at other times.
    output reg [3:0] seen
);
    reg [2:0] added;
    wire [4:0] sum;
    reg overflow;
    reg [3:0] counts_0;
    reg [3:0] counts_1;
    reg [3:0] counts_2;
    reg [3:0] counts_3;
    wire [3:0] oldest;

    assign sum = {1'b0, oldest} + {2'd0, added};
    assign oldest = counts_3;

    always @(posedge clock) begin
        if (look) seen <= counts_1;
        else seen <= 4'd0;
        added <= amount;
        overflow <= sum[4];
        counts_0 <= sum[3:0];
        if (overflow) counts_1 <= 4'd15;
        else counts_1 <= counts_0;
        if (!clear) counts_2 <= counts_1;
        else counts_2 <= 4'd0;
        counts_3 <= counts_2;
    end
endmodule

// Notes one kind of event at each port, and hands over one port's note in each cycle.
module crosslane_collector_collectors_3 (
    input wire clock,
    // Reset.
    input wire clear,
    // The port whose turn it is.
    input wire [1:0] turn,
    // The event happens, at each port.
    input wire happened_0,
    input wire happened_1,
    input wire happened_2,
    input wire happened_3,
    // What it counts as there.
    input wire [6:0] amounts_0,
    input wire [6:0] amounts_1,
    input wire [6:0] amounts_2,
    input wire [6:0] amounts_3,
    // A cycle after a port's turn: what has happened there since its last.
    output reg [6:0] collected
);
    reg [6:0] notes_0;
    reg [6:0] notes_1;
    reg [6:0] notes_2;
    reg [6:0] notes_3;
    wire kept_0;
    wire kept_1;
    wire kept_2;
    wire kept_3;

    assign kept_0 = !clear && (turn != 2'd0);
    assign kept_1 = !clear && (turn != 2'd1);
    assign kept_2 = !clear && (turn != 2'd2);
    assign kept_3 = !clear && (turn != 2'd3);

    always @(posedge clock) begin
        if (turn[1]) begin
            if (turn[0]) collected <= notes_3;
            else collected <= notes_2;
        end
        else if (turn[0]) collected <= notes_1;
        else collected <= notes_0;
        if (!kept_0 && !happened_0) notes_0 <= 7'd0;
        else if (happened_0) notes_0 <= amounts_0;
        if (!kept_1 && !happened_1) notes_1 <= 7'd0;
        else if (happened_1) notes_1 <= amounts_1;
        if (!kept_2 && !happened_2) notes_2 <= 7'd0;
        else if (happened_2) notes_2 <= amounts_2;
        if (!kept_3 && !happened_3) notes_3 <= 7'd0;
        else if (happened_3) notes_3 <= amounts_3;
    end
endmodule

// Notes one kind of event at each port, and hands over one port's note in each cycle.
module crosslane_collector_collectors_2 (
    input wire clock,
    // Reset.
    input wire clear,
    // The port whose turn it is.
    input wire [1:0] turn,
    // The event happens, at each port.
    input wire happened_0,
    input wire happened_1,
    input wire happened_2,
    input wire happened_3,
    // What it counts as there.
    input wire [1:0] amounts_0,
    input wire [1:0] amounts_1,
    input wire [1:0] amounts_2,
    input wire [1:0] amounts_3,
    // A cycle after a port's turn: what has happened there since its last.
    output reg [1:0] collected
);
    reg [1:0] notes_0;
    reg [1:0] notes_1;
    reg [1:0] notes_2;
    reg [1:0] notes_3;
    wire kept_0;
    wire kept_1;
    wire kept_2;
    wire kept_3;

    assign kept_0 = !clear && (turn != 2'd0);
    assign kept_1 = !clear && (turn != 2'd1);
    assign kept_2 = !clear && (turn != 2'd2);
    assign kept_3 = !clear && (turn != 2'd3);

    always @(posedge clock) begin
        if (turn[1]) begin
            if (turn[0]) collected <= notes_3;
            else collected <= notes_2;
        end
        else if (turn[0]) collected <= notes_1;
        else collected <= notes_0;
        notes_0 <= (kept_0 ? notes_0 : 2'd0) + (happened_0 ? amounts_0 : 2'd0);
        notes_1 <= (kept_1 ? notes_1 : 2'd0) + (happened_1 ? amounts_1 : 2'd0);
        notes_2 <= (kept_2 ? notes_2 : 2'd0) + (happened_2 ? amounts_2 : 2'd0);
        notes_3 <= (kept_3 ? notes_3 : 2'd0) + (happened_3 ? amounts_3 : 2'd0);
    end
endmodule

// Notes one kind of event at each port, and hands over one port's note in each cycle.
module crosslane_collector_collectors (
    input wire clock,
    // Reset.
    input wire clear,
    // The port whose turn it is.
    input wire [1:0] turn,
    // The event happens, at each port.
    input wire happened_0,
    input wire happened_1,
    input wire happened_2,
    input wire happened_3,
    // What it counts as there.
    input wire amounts_0,
    input wire amounts_1,
    input wire amounts_2,
    input wire amounts_3,
    // A cycle after a port's turn: what has happened there since its last.
    output reg collected
);
    reg notes_0;
    reg notes_1;
    reg notes_2;
    reg notes_3;
    wire kept_0;
    wire kept_1;
    wire kept_2;
    wire kept_3;

    assign kept_0 = !clear && (turn != 2'd0);
    assign kept_1 = !clear && (turn != 2'd1);
    assign kept_2 = !clear && (turn != 2'd2);
    assign kept_3 = !clear && (turn != 2'd3);

    always @(posedge clock) begin
        if (turn[1]) begin
            if (turn[0]) collected <= notes_3;
            else collected <= notes_2;
        end
        else if (turn[0]) collected <= notes_1;
        else collected <= notes_0;
        if (!kept_0 && !happened_0) notes_0 <= 1'b0;
        else if (happened_0) notes_0 <= amounts_0;
        if (!kept_1 && !happened_1) notes_1 <= 1'b0;
        else if (happened_1) notes_1 <= amounts_1;
        if (!kept_2 && !happened_2) notes_2 <= 1'b0;
        else if (happened_2) notes_2 <= amounts_2;
        if (!kept_3 && !happened_3) notes_3 <= 1'b0;
        else if (happened_3) notes_3 <= amounts_3;
    end
endmodule

// Notes one kind of event at each port, and hands over one port's note in each cycle.
module crosslane_collector (
    input wire clock,
    // Reset.
    input wire clear,
    // The port whose turn it is.
    input wire [1:0] turn,
    // The event happens, at each port.
    input wire happened_0,
    input wire happened_1,
    input wire happened_2,
    input wire happened_3,
    // What it counts as there.
    input wire [2:0] amounts_0,
    input wire [2:0] amounts_1,
    input wire [2:0] amounts_2,
    input wire [2:0] amounts_3,
    // A cycle after a port's turn: what has happened there since its last.
    output reg [2:0] collected
);
    reg [2:0] notes_0;
    reg [2:0] notes_1;
    reg [2:0] notes_2;
    reg [2:0] notes_3;
    wire kept_0;
    wire kept_1;
    wire kept_2;
    wire kept_3;

    assign kept_0 = !clear && (turn != 2'd0);
    assign kept_1 = !clear && (turn != 2'd1);
    assign kept_2 = !clear && (turn != 2'd2);
    assign kept_3 = !clear && (turn != 2'd3);

    always @(posedge clock) begin
        if (turn[1]) begin
            if (turn[0]) collected <= notes_3;
            else collected <= notes_2;
        end
        else if (turn[0]) collected <= notes_1;
        else collected <= notes_0;
        notes_0 <= (kept_0 ? notes_0 : 3'd0) + (happened_0 ? amounts_0 : 3'd0);
        notes_1 <= (kept_1 ? notes_1 : 3'd0) + (happened_1 ? amounts_1 : 3'd0);
        notes_2 <= (kept_2 ? notes_2 : 3'd0) + (happened_2 ? amounts_2 : 3'd0);
        notes_3 <= (kept_3 ? notes_3 : 3'd0) + (happened_3 ? amounts_3 : 3'd0);
    end
endmodule

// The registers that set each output's lane tables and lifetime.
//
// A write takes effect just before a commit, so that a round sees one value from start to end.
module crosslane_lane_registers (
    input wire clock,
    // Reset.
    input wire sweep_active,
    input wire [6:0] sweep_index,
    input wire sweep_advertise,
    // A bit for each cycle of a round.
    input wire [3:0] phase,
    // The management access.
    input wire [16:0] access_register,
    input wire [23:0] access_address,
    input wire access_has_port,
    input wire [1:0] access_port,
    input wire [31:0] access_data,
    input wire access_writes,
    input wire access_write,
    input wire access_counting,
    // What it reads here.
    output wire [7:0] value,
    // Each output's registers.
    output wire [7:0] rules_high_limit_0,
    output wire [4:0] rules_lifetime_0,
    output wire [2:0] rules_stall_count_0,
    output wire [7:0] rules_high_limit_1,
    output wire [4:0] rules_lifetime_1,
    output wire [2:0] rules_stall_count_1,
    output wire [7:0] rules_high_limit_2,
    output wire [4:0] rules_lifetime_2,
    output wire [2:0] rules_stall_count_2,
    output wire [7:0] rules_high_limit_3,
    output wire [4:0] rules_lifetime_3,
    output wire [2:0] rules_stall_count_3,
    // Writes each output's tables.
    output wire [1:0] writes_tables_0,
    output wire writes_entry_0,
    output wire writes_lanes_0,
    output wire [7:0] writes_spare_0,
    output wire [1:0] writes_tables_1,
    output wire writes_entry_1,
    output wire writes_lanes_1,
    output wire [7:0] writes_spare_1,
    output wire [1:0] writes_tables_2,
    output wire writes_entry_2,
    output wire writes_lanes_2,
    output wire [7:0] writes_spare_2,
    output wire [1:0] writes_tables_3,
    output wire writes_entry_3,
    output wire writes_lanes_3,
    output wire [7:0] writes_spare_3,
    // The tables may favour some lanes: they did after reset, or have been written since.
    output reg weighted
);
    reg due;
    wire nearly;
    reg apply;
    wire write_late;

    crosslane_delay write (
        .clock(clock),
        .early(access_write),
        .late(write_late)
    );

    assign value = 8'd0;
    assign rules_high_limit_0 = 8'd0;
    assign rules_lifetime_0 = 5'd0;
    assign rules_stall_count_0 = 3'd0;
    assign rules_high_limit_1 = 8'd0;
    assign rules_lifetime_1 = 5'd0;
    assign rules_stall_count_1 = 3'd0;
    assign rules_high_limit_2 = 8'd0;
    assign rules_lifetime_2 = 5'd0;
    assign rules_stall_count_2 = 3'd0;
    assign rules_high_limit_3 = 8'd0;
    assign rules_lifetime_3 = 5'd0;
    assign rules_stall_count_3 = 3'd0;
    assign writes_tables_0 = 2'd0;
    assign writes_entry_0 = 1'b0;
    assign writes_lanes_0 = 1'b0;
    assign writes_spare_0 = 8'd0;
    assign writes_tables_1 = 2'd0;
    assign writes_entry_1 = 1'b0;
    assign writes_lanes_1 = 1'b0;
    assign writes_spare_1 = 8'd0;
    assign writes_tables_2 = 2'd0;
    assign writes_entry_2 = 1'b0;
    assign writes_lanes_2 = 1'b0;
    assign writes_spare_2 = 8'd0;
    assign writes_tables_3 = 2'd0;
    assign writes_entry_3 = 1'b0;
    assign writes_lanes_3 = 1'b0;
    assign writes_spare_3 = 8'd0;
    assign nearly = due && phase[1];

    always @(posedge clock) begin
        weighted <= 1'b0;
        due <= !sweep_active && (write_late || (due && !nearly));
        apply <= nearly;
    end

    wire unused = &{1'b0, sweep_index, sweep_advertise, phase[0], phase[3:2], access_register,
        access_address, access_has_port, access_port, access_data, access_writes, access_counting,
        apply};
endmodule

// Writes the inputs' tables, from the bus or with their contents after reset. Takes one cycle.
module crosslane_table_writer (
    input wire clock,
    // Reset, which puts LID n on port n, each SL on its lane, and no port in any group.
    input wire sweep_active,
    input wire [6:0] sweep_index,
    input wire sweep_advertise,
    // The management access.
    input wire [16:0] access_register,
    input wire [23:0] access_address,
    input wire access_has_port,
    input wire [1:0] access_port,
    input wire [31:0] access_data,
    input wire access_writes,
    input wire access_write,
    input wire access_counting,
    // To every forwarding table.
    output reg route_valid,
    output reg [3:0] route_lid,
    output reg [2:0] route_entry,
    // To every multicast table.
    output reg group_halves,
    output reg group_group,
    output reg [3:0] group_mask,
    // To the SL-to-lane tables of `inputs`.
    output reg lane_valid,
    output reg lane_early,
    output reg [5:0] lane_address,
    output reg lane_entry,
    // A bit for each input.
    output reg [3:0] inputs
);
    wire maps;
    wire [15:0] lid;
    wire [11:0] group_number;
    wire [3:0] sl;
    wire [3:0] swept_sl;
    wire [3:0] written_lane;
    wire later_late;
    wire target_exists;
    wire [1:0] target_port;
    wire input_field_exists;
    wire [1:0] input_field_port;
    wire output_field_exists;
    wire [1:0] output_field_port;

    crosslane_delay later (
        .clock(clock),
        .early(access_write),
        .late(later_late)
    );

    crosslane_port_field_target target (
        .holder(access_data[23:0]),
        .exists(target_exists),
        .port(target_port)
    );

    crosslane_port_field_input_field input_field (
        .holder(access_address),
        .exists(input_field_exists),
        .port(input_field_port)
    );

    crosslane_port_field_output_field output_field (
        .holder(access_address),
        .exists(output_field_exists),
        .port(output_field_port)
    );

    assign maps = access_register[16] && output_field_exists;
    assign lid = access_address[17:2];
    assign group_number = access_address[14:3];
    assign sl = access_address[5:2];
    assign swept_sl = sweep_index[3:0];
    assign written_lane = access_data[3:0];

    always @(posedge clock) begin
        if (sweep_active) route_valid <= sweep_index < 7'd16;
        else route_valid <= access_write && access_register[7] && (|lid) && (lid < 16'd16);
        if (sweep_active) route_lid <= sweep_index[3:0];
        else route_lid <= lid[3:0];
        if (sweep_active) route_entry <= {(sweep_index[1:0] - 2'd1), ((|sweep_index) && (sweep_index
            <= 7'd4))};
        else route_entry <= {target_port, target_exists};
        group_halves <= 1'b0;
        if (sweep_active) group_group <= sweep_index[0];
        else group_group <= group_number[0];
        if (sweep_active) group_mask <= 4'd0;
        else group_mask <= access_data[3:0];
        if (sweep_active) lane_valid <= sweep_index[6:4] < 3'd4;
        else lane_valid <= later_late && maps;
        if (sweep_active) lane_early <= sweep_index[6:4] < 3'd4;
        else lane_early <= access_write && maps;
        if (sweep_active) lane_address <= sweep_index[5:0];
        else lane_address <= {output_field_port, sl};
        if (sweep_active) lane_entry <= 1'b1;
        else if (written_lane < 4'd1) lane_entry <= 1'b1;
        else lane_entry <= 1'b0;
        if (sweep_active) inputs <= 4'd15;
        else if (input_field_exists) inputs <= 4'd1 << input_field_port;
        else inputs <= 4'd0;
    end

    wire unused = &{1'b0, sweep_advertise, access_register[6:0], access_register[15:8],
        access_has_port, access_port, access_data[31:24], access_writes, access_counting,
        group_number[11:1], swept_sl};
endmodule

// Reads a port number out of an address or a value. Combinational.
module crosslane_port_field_output_field (
    // What holds the number.
    input wire [23:0] holder,
    // It names a port.
    output wire exists,
    // That port's place in the crossbar.
    output wire [1:0] port
);
    wire [7:0] number;

    assign exists = (|number) && (number <= 8'd4);
    assign port = number[1:0] - 2'd1;
    assign number = holder[13:6];

    wire unused = &{1'b0, holder[5:0], holder[23:14]};
endmodule

// Reads a port number out of an address or a value. Combinational.
module crosslane_port_field_input_field (
    // What holds the number.
    input wire [23:0] holder,
    // It names a port.
    output wire exists,
    // That port's place in the crossbar.
    output wire [1:0] port
);
    wire [7:0] number;

    assign exists = (|number) && (number <= 8'd4);
    assign port = number[1:0] - 2'd1;
    assign number = holder[21:14];

    wire unused = &{1'b0, holder[13:0], holder[23:22]};
endmodule

// Reads a port number out of an address or a value. Combinational.
module crosslane_port_field_target (
    // What holds the number.
    input wire [23:0] holder,
    // It names a port.
    output wire exists,
    // That port's place in the crossbar.
    output wire [1:0] port
);
    wire [7:0] number;

    assign exists = (|number) && (number <= 8'd4);
    assign port = number[1:0] - 2'd1;
    assign number = holder[7:0];

    wire unused = &{1'b0, holder[23:8]};
endmodule

// A value some cycles later, or at once.
module crosslane_delay (
    input wire clock,
    // The value now.
    input wire early,
    // The value delayed.
    output wire late
);
    reg stages_0;
    reg stages_1;

    assign late = stages_1;

    always @(posedge clock) begin
        stages_0 <= early;
        stages_1 <= stages_0;
    end
endmodule

// The AXI4-Lite slave. It holds one access at a time, from a, when it starts, until its response.
//
// If a read and a write both wait, they take turns.
module crosslane_bus (
    input wire clock,
    // Reset.
    input wire clear,
    // Accesses start only while this is high.
    input wire ready,
    // There are an address and a value to write.
    input wire write_valid,
    // That address.
    input wire [23:0] write_address,
    // That value.
    input wire [31:0] write_data,
    // Its strobes.
    input wire [3:0] strobes,
    // At a+1: they are taken.
    output reg write_ready,
    // A write is answered.
    output reg bvalid,
    // Its response.
    output wire [1:0] bresp,
    // That is taken.
    input wire bready,
    // There is an address to read.
    input wire read_valid,
    // That address.
    input wire [23:0] read_address,
    // At a+1: it is taken.
    output reg read_ready,
    // A read is answered.
    output reg rvalid,
    // Its value.
    output reg [31:0] rdata,
    // That is taken.
    input wire rready,
    // The access.
    output reg [16:0] access_register,
    output reg [23:0] access_address,
    output reg access_has_port,
    output reg [1:0] access_port,
    output reg [31:0] access_data,
    output reg access_writes,
    output reg access_write,
    output reg access_counting,
    // What the access reads elsewhere: in some cycle from a+4 on, and else 0.
    input wire [31:0] value
);
    reg busy;
    // The latest access is a write.
    reg wrote;
    reg refused;
    // Bit n is set at a+1+n.
    reg [12:0] progress;
    wire writing;
    wire starting;
    wire [31:0] read;
    wire [16:0] decoder_register;
    wire port_field_exists;
    wire [1:0] port_field_port;

    crosslane_decoder decoder (
        .address(access_address),
        .register(decoder_register)
    );

    crosslane_port_field port_field (
        .holder(access_address),
        .exists(port_field_exists),
        .port(port_field_port)
    );

    assign bresp = refused ? 2'd2 : 2'd0;
    assign writing = write_valid && !(read_valid && wrote);
    assign starting = ready && !busy && (write_valid || read_valid);
    assign read = value | {29'd0, access_register[0] ? 3'd4 : 3'd0} | {31'd0, access_register[1] &&
        1'b1};

    always @(posedge clock) begin
        if (clear) write_ready <= 1'b0;
        else write_ready <= starting && writing;
        if (clear) bvalid <= 1'b0;
        else if (!starting) begin
            if (progress[12]) bvalid <= wrote;
            else if ((bvalid && bready) || (rvalid && rready)) bvalid <= 1'b0;
        end
        if (clear) read_ready <= 1'b0;
        else read_ready <= starting && !writing;
        if (clear) rvalid <= 1'b0;
        else if (!starting) begin
            if (progress[12]) rvalid <= !wrote;
            else if ((bvalid && bready) || (rvalid && rready)) rvalid <= 1'b0;
        end
        if (!progress[2]) rdata <= rdata | read;
        else rdata <= 32'd0;
        access_register <= decoder_register;
        if (!busy) begin
            if (writing) access_address <= write_address;
            else access_address <= read_address;
        end
        access_has_port <= port_field_exists;
        if (port_field_exists) access_port <= port_field_port;
        else access_port <= 2'd0;
        if (!busy) access_data <= write_data;
        access_writes <= wrote && !refused;
        access_write <= write_ready && !refused;
        if (clear) access_counting <= 1'b0;
        else access_counting <= progress[5] || (access_counting && !progress[9]);
        if (clear) busy <= 1'b0;
        else if (starting) busy <= 1'b1;
        else if (!progress[12]) begin
            if ((bvalid && bready) || (rvalid && rready)) busy <= 1'b0;
        end
        if (clear) wrote <= 1'b0;
        else if (starting) wrote <= writing;
        if (!busy) refused <= strobes != 4'd15;
        if (clear) progress <= 13'd0;
        else progress <= {progress[11:0], starting};
    end
endmodule

// Reads a port number out of an address or a value. Combinational.
module crosslane_port_field (
    // What holds the number.
    input wire [23:0] holder,
    // It names a port.
    output wire exists,
    // That port's place in the crossbar.
    output wire [1:0] port
);
    wire [7:0] number;

    assign exists = (|number) && (number <= 8'd4);
    assign port = number[1:0] - 2'd1;
    assign number = holder[19:12];

    wire unused = &{1'b0, holder[11:0], holder[23:20]};
endmodule

// Which register of a map an address lies in. Combinational.
module crosslane_decoder (
    // A byte address.
    input wire [23:0] address,
    // A bit for each register.
    output wire [16:0] register
);
    assign register = {((address & 24'hc00000) == 24'h400000), ((address & 24'hf00e00) ==
        24'h100200), ((address & 24'hf00fc0) == 24'h100140), ((address & 24'hf00fc0) == 24'h100100),
        ((address & 24'hf00ffc) == 24'h10000c), ((address & 24'hf00ffc) == 24'h100008), ((address &
        24'hf00ffc) == 24'h100004), ((address & 24'hf00ffc) == 24'h100000), ((address & 24'hff8000)
        == 24'h80000), ((address & 24'hfc0000) == 24'h40000), ((address & 24'hfffffc) == 24'd264),
        ((address & 24'hfffffc) == 24'd260), ((address & 24'hfffffc) == 24'd256), ((address &
        24'hfffffc) == 24'd12), ((address & 24'hfffffc) == 24'd8), ((address & 24'hfffffc) ==
        24'd4), ((address & 24'hfffffc) == 24'd0)};
endmodule

// Stretches reset until every memory is written and every lane's credit is advertised.
module crosslane_sweeper (
    input wire clock,
    // The reset pin.
    input wire reset,
    // It, a cycle later.
    output reg restart,
    // The walk through the memories.
    output reg sweep_active,
    output reg [6:0] sweep_index,
    output reg sweep_advertise,
    // The walk through the blocks.
    output reg stock_clear,
    output reg stock_valid,
    output reg [3:0] stock_block,
    // The walk is over.
    output reg ready
);
    always @(posedge clock) begin
        restart <= reset;
        if (reset) sweep_active <= 1'b1;
        else if (sweep_index == 7'd64) sweep_active <= 1'b0;
        if (reset) sweep_index <= 7'd0;
        else if (!(sweep_index == 7'd64)) sweep_index <= sweep_index + 7'd1;
        if (reset) sweep_advertise <= 1'b0;
        else if (sweep_index == 7'd64) sweep_advertise <= 1'b0;
        else if (sweep_index == 7'd63) sweep_advertise <= 1'b1;
        if (reset) stock_clear <= 1'b1;
        else if (sweep_index == 7'd15) stock_clear <= 1'b0;
        if (reset) stock_valid <= 1'b0;
        else if (sweep_index == 7'd15) stock_valid <= 1'b1;
        else if (stock_block == 4'd15) stock_valid <= 1'b0;
        if (stock_valid) stock_block <= stock_block + 4'd1;
        else stock_block <= 4'd0;
        ready <= !sweep_active;
    end
endmodule

`default_nettype wire
