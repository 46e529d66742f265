`default_nettype none

// A lossless InfiniBand-style switch, written by Crosslane 0.1.0: ports 8, lanes 4, width 64, mtu
// 1024, buffer 4096, lids 4096, queues voq, arbiter islip:1, marking threshold.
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
    input wire [7:0] rx_valid,
    // It ends its packet.
    input wire [7:0] rx_last,
    // With rx_last: the packet is damaged.
    input wire [7:0] rx_bad,
    // The word, first byte lowest.
    input wire [511:0] rx_data,
    // The neighbour's credit for tx.
    input wire [255:0] rx_control,
    // A word leaves.
    output wire [7:0] tx_valid,
    // It ends its packet.
    output wire [7:0] tx_last,
    // With tx_last: the packet is damaged.
    output wire [7:0] tx_bad,
    // The word, first byte lowest.
    output wire [511:0] tx_data,
    // The switch's credit for rx.
    output wire [255:0] tx_control,
    // A management access starts.
    input wire mgmt_valid,
    // It is a write.
    input wire mgmt_write,
    // Its byte address.
    input wire [23:0] mgmt_address,
    // The value to write.
    input wire [31:0] mgmt_write_data,
    // A read is answered.
    output wire mgmt_read_valid,
    // The answer.
    output wire [31:0] mgmt_read_data
);
    crosslane_core core (
        .clock(clock),
        .reset(reset),
        .ready(ready),
        .rx_valid_0(rx_valid[0]),
        .rx_valid_1(rx_valid[1]),
        .rx_valid_2(rx_valid[2]),
        .rx_valid_3(rx_valid[3]),
        .rx_valid_4(rx_valid[4]),
        .rx_valid_5(rx_valid[5]),
        .rx_valid_6(rx_valid[6]),
        .rx_valid_7(rx_valid[7]),
        .rx_last_0(rx_last[0]),
        .rx_last_1(rx_last[1]),
        .rx_last_2(rx_last[2]),
        .rx_last_3(rx_last[3]),
        .rx_last_4(rx_last[4]),
        .rx_last_5(rx_last[5]),
        .rx_last_6(rx_last[6]),
        .rx_last_7(rx_last[7]),
        .rx_bad_0(rx_bad[0]),
        .rx_bad_1(rx_bad[1]),
        .rx_bad_2(rx_bad[2]),
        .rx_bad_3(rx_bad[3]),
        .rx_bad_4(rx_bad[4]),
        .rx_bad_5(rx_bad[5]),
        .rx_bad_6(rx_bad[6]),
        .rx_bad_7(rx_bad[7]),
        .rx_data_0(rx_data[63:0]),
        .rx_data_1(rx_data[127:64]),
        .rx_data_2(rx_data[191:128]),
        .rx_data_3(rx_data[255:192]),
        .rx_data_4(rx_data[319:256]),
        .rx_data_5(rx_data[383:320]),
        .rx_data_6(rx_data[447:384]),
        .rx_data_7(rx_data[511:448]),
        .rx_control_0(rx_control[31:0]),
        .rx_control_1(rx_control[63:32]),
        .rx_control_2(rx_control[95:64]),
        .rx_control_3(rx_control[127:96]),
        .rx_control_4(rx_control[159:128]),
        .rx_control_5(rx_control[191:160]),
        .rx_control_6(rx_control[223:192]),
        .rx_control_7(rx_control[255:224]),
        .tx_valid_0(tx_valid[0]),
        .tx_valid_1(tx_valid[1]),
        .tx_valid_2(tx_valid[2]),
        .tx_valid_3(tx_valid[3]),
        .tx_valid_4(tx_valid[4]),
        .tx_valid_5(tx_valid[5]),
        .tx_valid_6(tx_valid[6]),
        .tx_valid_7(tx_valid[7]),
        .tx_last_0(tx_last[0]),
        .tx_last_1(tx_last[1]),
        .tx_last_2(tx_last[2]),
        .tx_last_3(tx_last[3]),
        .tx_last_4(tx_last[4]),
        .tx_last_5(tx_last[5]),
        .tx_last_6(tx_last[6]),
        .tx_last_7(tx_last[7]),
        .tx_bad_0(tx_bad[0]),
        .tx_bad_1(tx_bad[1]),
        .tx_bad_2(tx_bad[2]),
        .tx_bad_3(tx_bad[3]),
        .tx_bad_4(tx_bad[4]),
        .tx_bad_5(tx_bad[5]),
        .tx_bad_6(tx_bad[6]),
        .tx_bad_7(tx_bad[7]),
        .tx_data_0(tx_data[63:0]),
        .tx_data_1(tx_data[127:64]),
        .tx_data_2(tx_data[191:128]),
        .tx_data_3(tx_data[255:192]),
        .tx_data_4(tx_data[319:256]),
        .tx_data_5(tx_data[383:320]),
        .tx_data_6(tx_data[447:384]),
        .tx_data_7(tx_data[511:448]),
        .tx_control_0(tx_control[31:0]),
        .tx_control_1(tx_control[63:32]),
        .tx_control_2(tx_control[95:64]),
        .tx_control_3(tx_control[127:96]),
        .tx_control_4(tx_control[159:128]),
        .tx_control_5(tx_control[191:160]),
        .tx_control_6(tx_control[223:192]),
        .tx_control_7(tx_control[255:224]),
        .mgmt_valid(mgmt_valid),
        .mgmt_write(mgmt_write),
        .mgmt_address(mgmt_address),
        .mgmt_write_data(mgmt_write_data),
        .mgmt_read_valid(mgmt_read_valid),
        .mgmt_read_data(mgmt_read_data)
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
    input wire rx_valid_4,
    input wire rx_last_4,
    input wire rx_bad_4,
    input wire [63:0] rx_data_4,
    input wire rx_valid_5,
    input wire rx_last_5,
    input wire rx_bad_5,
    input wire [63:0] rx_data_5,
    input wire rx_valid_6,
    input wire rx_last_6,
    input wire rx_bad_6,
    input wire [63:0] rx_data_6,
    input wire rx_valid_7,
    input wire rx_last_7,
    input wire rx_bad_7,
    input wire [63:0] rx_data_7,
    input wire [31:0] rx_control_0,
    input wire [31:0] rx_control_1,
    input wire [31:0] rx_control_2,
    input wire [31:0] rx_control_3,
    input wire [31:0] rx_control_4,
    input wire [31:0] rx_control_5,
    input wire [31:0] rx_control_6,
    input wire [31:0] rx_control_7,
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
    output wire tx_valid_4,
    output wire tx_last_4,
    output wire tx_bad_4,
    output wire [63:0] tx_data_4,
    output wire tx_valid_5,
    output wire tx_last_5,
    output wire tx_bad_5,
    output wire [63:0] tx_data_5,
    output wire tx_valid_6,
    output wire tx_last_6,
    output wire tx_bad_6,
    output wire [63:0] tx_data_6,
    output wire tx_valid_7,
    output wire tx_last_7,
    output wire tx_bad_7,
    output wire [63:0] tx_data_7,
    output wire [31:0] tx_control_0,
    output wire [31:0] tx_control_1,
    output wire [31:0] tx_control_2,
    output wire [31:0] tx_control_3,
    output wire [31:0] tx_control_4,
    output wire [31:0] tx_control_5,
    output wire [31:0] tx_control_6,
    output wire [31:0] tx_control_7,
    input wire mgmt_valid,
    input wire mgmt_write,
    input wire [23:0] mgmt_address,
    input wire [31:0] mgmt_write_data,
    output wire mgmt_read_valid,
    output wire [31:0] mgmt_read_data
);
    wire sweeper_restart;
    wire sweeper_sweep_active;
    wire [12:0] sweeper_sweep_index;
    wire sweeper_sweep_advertise;
    wire sweeper_ready;
    wire bus_read_valid;
    wire [31:0] bus_read_data;
    wire bus_first_read;
    wire bus_first_write;
    wire [8:0] bus_first_register;
    wire [23:0] bus_first_address;
    wire [15:0] bus_first_data;
    wire bus_third_read;
    wire bus_third_write;
    wire [8:0] bus_third_register;
    wire [23:0] bus_third_address;
    wire [15:0] bus_third_data;
    wire bus_fourth_read;
    wire bus_fourth_write;
    wire [8:0] bus_fourth_register;
    wire [23:0] bus_fourth_address;
    wire [15:0] bus_fourth_data;
    wire [2:0] bus_cause;
    wire tables_route_valid;
    wire [11:0] tables_route_lid;
    wire [3:0] tables_route_entry;
    wire tables_lane_valid;
    wire [6:0] tables_lane_address;
    wire [2:0] tables_lane_entry;
    wire [7:0] tables_inputs;
    wire [15:0] marking_0_value;
    wire [7:0] marking_0_packet_size;
    wire [11:0] marking_0_level;
    wire [15:0] marking_0_rate;
    wire [7:0] marking_0_victims;
    wire [31:0] ingress_0_message;
    wire [15:0] ingress_0_count;
    wire [2:0] ingress_0_arrival_port;
    wire [1:0] ingress_0_arrival_lane;
    wire [4:0] ingress_0_arrival_blocks;
    wire [7:0] ingress_0_requests_0;
    wire [7:0] ingress_0_requests_1;
    wire [7:0] ingress_0_requests_2;
    wire [7:0] ingress_0_requests_3;
    wire ingress_0_outlook_soon;
    wire [1:0] ingress_0_outlook_delay;
    wire [7:0] ingress_0_ticket_span;
    wire [4:0] ingress_0_ticket_blocks;
    wire ingress_0_ticket_markable;
    wire ingress_0_started;
    wire ingress_0_word_valid;
    wire ingress_0_word_last;
    wire ingress_0_word_bad;
    wire [63:0] ingress_0_word_data;
    wire [31:0] ingress_1_message;
    wire [15:0] ingress_1_count;
    wire [2:0] ingress_1_arrival_port;
    wire [1:0] ingress_1_arrival_lane;
    wire [4:0] ingress_1_arrival_blocks;
    wire [7:0] ingress_1_requests_0;
    wire [7:0] ingress_1_requests_1;
    wire [7:0] ingress_1_requests_2;
    wire [7:0] ingress_1_requests_3;
    wire ingress_1_outlook_soon;
    wire [1:0] ingress_1_outlook_delay;
    wire [7:0] ingress_1_ticket_span;
    wire [4:0] ingress_1_ticket_blocks;
    wire ingress_1_ticket_markable;
    wire ingress_1_started;
    wire ingress_1_word_valid;
    wire ingress_1_word_last;
    wire ingress_1_word_bad;
    wire [63:0] ingress_1_word_data;
    wire [31:0] ingress_2_message;
    wire [15:0] ingress_2_count;
    wire [2:0] ingress_2_arrival_port;
    wire [1:0] ingress_2_arrival_lane;
    wire [4:0] ingress_2_arrival_blocks;
    wire [7:0] ingress_2_requests_0;
    wire [7:0] ingress_2_requests_1;
    wire [7:0] ingress_2_requests_2;
    wire [7:0] ingress_2_requests_3;
    wire ingress_2_outlook_soon;
    wire [1:0] ingress_2_outlook_delay;
    wire [7:0] ingress_2_ticket_span;
    wire [4:0] ingress_2_ticket_blocks;
    wire ingress_2_ticket_markable;
    wire ingress_2_started;
    wire ingress_2_word_valid;
    wire ingress_2_word_last;
    wire ingress_2_word_bad;
    wire [63:0] ingress_2_word_data;
    wire [31:0] ingress_3_message;
    wire [15:0] ingress_3_count;
    wire [2:0] ingress_3_arrival_port;
    wire [1:0] ingress_3_arrival_lane;
    wire [4:0] ingress_3_arrival_blocks;
    wire [7:0] ingress_3_requests_0;
    wire [7:0] ingress_3_requests_1;
    wire [7:0] ingress_3_requests_2;
    wire [7:0] ingress_3_requests_3;
    wire ingress_3_outlook_soon;
    wire [1:0] ingress_3_outlook_delay;
    wire [7:0] ingress_3_ticket_span;
    wire [4:0] ingress_3_ticket_blocks;
    wire ingress_3_ticket_markable;
    wire ingress_3_started;
    wire ingress_3_word_valid;
    wire ingress_3_word_last;
    wire ingress_3_word_bad;
    wire [63:0] ingress_3_word_data;
    wire [31:0] ingress_4_message;
    wire [15:0] ingress_4_count;
    wire [2:0] ingress_4_arrival_port;
    wire [1:0] ingress_4_arrival_lane;
    wire [4:0] ingress_4_arrival_blocks;
    wire [7:0] ingress_4_requests_0;
    wire [7:0] ingress_4_requests_1;
    wire [7:0] ingress_4_requests_2;
    wire [7:0] ingress_4_requests_3;
    wire ingress_4_outlook_soon;
    wire [1:0] ingress_4_outlook_delay;
    wire [7:0] ingress_4_ticket_span;
    wire [4:0] ingress_4_ticket_blocks;
    wire ingress_4_ticket_markable;
    wire ingress_4_started;
    wire ingress_4_word_valid;
    wire ingress_4_word_last;
    wire ingress_4_word_bad;
    wire [63:0] ingress_4_word_data;
    wire [31:0] ingress_5_message;
    wire [15:0] ingress_5_count;
    wire [2:0] ingress_5_arrival_port;
    wire [1:0] ingress_5_arrival_lane;
    wire [4:0] ingress_5_arrival_blocks;
    wire [7:0] ingress_5_requests_0;
    wire [7:0] ingress_5_requests_1;
    wire [7:0] ingress_5_requests_2;
    wire [7:0] ingress_5_requests_3;
    wire ingress_5_outlook_soon;
    wire [1:0] ingress_5_outlook_delay;
    wire [7:0] ingress_5_ticket_span;
    wire [4:0] ingress_5_ticket_blocks;
    wire ingress_5_ticket_markable;
    wire ingress_5_started;
    wire ingress_5_word_valid;
    wire ingress_5_word_last;
    wire ingress_5_word_bad;
    wire [63:0] ingress_5_word_data;
    wire [31:0] ingress_6_message;
    wire [15:0] ingress_6_count;
    wire [2:0] ingress_6_arrival_port;
    wire [1:0] ingress_6_arrival_lane;
    wire [4:0] ingress_6_arrival_blocks;
    wire [7:0] ingress_6_requests_0;
    wire [7:0] ingress_6_requests_1;
    wire [7:0] ingress_6_requests_2;
    wire [7:0] ingress_6_requests_3;
    wire ingress_6_outlook_soon;
    wire [1:0] ingress_6_outlook_delay;
    wire [7:0] ingress_6_ticket_span;
    wire [4:0] ingress_6_ticket_blocks;
    wire ingress_6_ticket_markable;
    wire ingress_6_started;
    wire ingress_6_word_valid;
    wire ingress_6_word_last;
    wire ingress_6_word_bad;
    wire [63:0] ingress_6_word_data;
    wire [31:0] ingress_7_message;
    wire [15:0] ingress_7_count;
    wire [2:0] ingress_7_arrival_port;
    wire [1:0] ingress_7_arrival_lane;
    wire [4:0] ingress_7_arrival_blocks;
    wire [7:0] ingress_7_requests_0;
    wire [7:0] ingress_7_requests_1;
    wire [7:0] ingress_7_requests_2;
    wire [7:0] ingress_7_requests_3;
    wire ingress_7_outlook_soon;
    wire [1:0] ingress_7_outlook_delay;
    wire [7:0] ingress_7_ticket_span;
    wire [4:0] ingress_7_ticket_blocks;
    wire ingress_7_ticket_markable;
    wire ingress_7_started;
    wire ingress_7_word_valid;
    wire ingress_7_word_last;
    wire ingress_7_word_bad;
    wire [63:0] ingress_7_word_data;
    wire [2:0] backlog_0_reports_port_0;
    wire [1:0] backlog_0_reports_lane_0;
    wire [4:0] backlog_0_reports_blocks_0;
    wire scheduler_running;
    wire scheduler_sample;
    wire [1:0] scheduler_picked_0;
    wire [1:0] scheduler_picked_1;
    wire [1:0] scheduler_picked_2;
    wire [1:0] scheduler_picked_3;
    wire [1:0] scheduler_picked_4;
    wire [1:0] scheduler_picked_5;
    wire [1:0] scheduler_picked_6;
    wire [1:0] scheduler_picked_7;
    wire scheduler_pops_valid_0;
    wire [2:0] scheduler_pops_port_0;
    wire [1:0] scheduler_pops_lane_0;
    wire scheduler_pops_valid_1;
    wire [2:0] scheduler_pops_port_1;
    wire [1:0] scheduler_pops_lane_1;
    wire scheduler_pops_valid_2;
    wire [2:0] scheduler_pops_port_2;
    wire [1:0] scheduler_pops_lane_2;
    wire scheduler_pops_valid_3;
    wire [2:0] scheduler_pops_port_3;
    wire [1:0] scheduler_pops_lane_3;
    wire scheduler_pops_valid_4;
    wire [2:0] scheduler_pops_port_4;
    wire [1:0] scheduler_pops_lane_4;
    wire scheduler_pops_valid_5;
    wire [2:0] scheduler_pops_port_5;
    wire [1:0] scheduler_pops_lane_5;
    wire scheduler_pops_valid_6;
    wire [2:0] scheduler_pops_port_6;
    wire [1:0] scheduler_pops_lane_6;
    wire scheduler_pops_valid_7;
    wire [2:0] scheduler_pops_port_7;
    wire [1:0] scheduler_pops_lane_7;
    wire [1:0] scheduler_delays_0;
    wire [1:0] scheduler_delays_1;
    wire [1:0] scheduler_delays_2;
    wire [1:0] scheduler_delays_3;
    wire [1:0] scheduler_delays_4;
    wire [1:0] scheduler_delays_5;
    wire [1:0] scheduler_delays_6;
    wire [1:0] scheduler_delays_7;
    wire scheduler_bookings_valid_0;
    wire [2:0] scheduler_bookings_port_0;
    wire [1:0] scheduler_bookings_lane_0;
    wire scheduler_bookings_valid_1;
    wire [2:0] scheduler_bookings_port_1;
    wire [1:0] scheduler_bookings_lane_1;
    wire scheduler_bookings_valid_2;
    wire [2:0] scheduler_bookings_port_2;
    wire [1:0] scheduler_bookings_lane_2;
    wire scheduler_bookings_valid_3;
    wire [2:0] scheduler_bookings_port_3;
    wire [1:0] scheduler_bookings_lane_3;
    wire scheduler_bookings_valid_4;
    wire [2:0] scheduler_bookings_port_4;
    wire [1:0] scheduler_bookings_lane_4;
    wire scheduler_bookings_valid_5;
    wire [2:0] scheduler_bookings_port_5;
    wire [1:0] scheduler_bookings_lane_5;
    wire scheduler_bookings_valid_6;
    wire [2:0] scheduler_bookings_port_6;
    wire [1:0] scheduler_bookings_lane_6;
    wire scheduler_bookings_valid_7;
    wire [2:0] scheduler_bookings_port_7;
    wire [1:0] scheduler_bookings_lane_7;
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
    wire crossbar_words_out_valid_4;
    wire crossbar_words_out_last_4;
    wire crossbar_words_out_bad_4;
    wire [63:0] crossbar_words_out_data_4;
    wire crossbar_words_out_valid_5;
    wire crossbar_words_out_last_5;
    wire crossbar_words_out_bad_5;
    wire [63:0] crossbar_words_out_data_5;
    wire crossbar_words_out_valid_6;
    wire crossbar_words_out_last_6;
    wire crossbar_words_out_bad_6;
    wire [63:0] crossbar_words_out_data_6;
    wire crossbar_words_out_valid_7;
    wire crossbar_words_out_last_7;
    wire crossbar_words_out_bad_7;
    wire [63:0] crossbar_words_out_data_7;
    wire [7:0] crossbar_tickets_out_span_0;
    wire [4:0] crossbar_tickets_out_blocks_0;
    wire crossbar_tickets_out_markable_0;
    wire [7:0] crossbar_tickets_out_span_1;
    wire [4:0] crossbar_tickets_out_blocks_1;
    wire crossbar_tickets_out_markable_1;
    wire [7:0] crossbar_tickets_out_span_2;
    wire [4:0] crossbar_tickets_out_blocks_2;
    wire crossbar_tickets_out_markable_2;
    wire [7:0] crossbar_tickets_out_span_3;
    wire [4:0] crossbar_tickets_out_blocks_3;
    wire crossbar_tickets_out_markable_3;
    wire [7:0] crossbar_tickets_out_span_4;
    wire [4:0] crossbar_tickets_out_blocks_4;
    wire crossbar_tickets_out_markable_4;
    wire [7:0] crossbar_tickets_out_span_5;
    wire [4:0] crossbar_tickets_out_blocks_5;
    wire crossbar_tickets_out_markable_5;
    wire [7:0] crossbar_tickets_out_span_6;
    wire [4:0] crossbar_tickets_out_blocks_6;
    wire crossbar_tickets_out_markable_6;
    wire [7:0] crossbar_tickets_out_span_7;
    wire [4:0] crossbar_tickets_out_blocks_7;
    wire crossbar_tickets_out_markable_7;
    wire crossbar_started_out_0;
    wire crossbar_started_out_1;
    wire crossbar_started_out_2;
    wire crossbar_started_out_3;
    wire crossbar_started_out_4;
    wire crossbar_started_out_5;
    wire crossbar_started_out_6;
    wire crossbar_started_out_7;
    wire egress_0_tx_valid;
    wire egress_0_tx_last;
    wire egress_0_tx_bad;
    wire [63:0] egress_0_tx_data;
    wire [3:0] egress_0_open;
    wire egress_0_outlook_soon;
    wire [1:0] egress_0_outlook_delay;
    wire [7:0] egress_0_booked;
    wire [7:0] egress_0_source;
    wire [7:0] egress_0_data_source;
    wire egress_1_tx_valid;
    wire egress_1_tx_last;
    wire egress_1_tx_bad;
    wire [63:0] egress_1_tx_data;
    wire [3:0] egress_1_open;
    wire egress_1_outlook_soon;
    wire [1:0] egress_1_outlook_delay;
    wire [7:0] egress_1_booked;
    wire [7:0] egress_1_source;
    wire [7:0] egress_1_data_source;
    wire egress_2_tx_valid;
    wire egress_2_tx_last;
    wire egress_2_tx_bad;
    wire [63:0] egress_2_tx_data;
    wire [3:0] egress_2_open;
    wire egress_2_outlook_soon;
    wire [1:0] egress_2_outlook_delay;
    wire [7:0] egress_2_booked;
    wire [7:0] egress_2_source;
    wire [7:0] egress_2_data_source;
    wire egress_3_tx_valid;
    wire egress_3_tx_last;
    wire egress_3_tx_bad;
    wire [63:0] egress_3_tx_data;
    wire [3:0] egress_3_open;
    wire egress_3_outlook_soon;
    wire [1:0] egress_3_outlook_delay;
    wire [7:0] egress_3_booked;
    wire [7:0] egress_3_source;
    wire [7:0] egress_3_data_source;
    wire egress_4_tx_valid;
    wire egress_4_tx_last;
    wire egress_4_tx_bad;
    wire [63:0] egress_4_tx_data;
    wire [3:0] egress_4_open;
    wire egress_4_outlook_soon;
    wire [1:0] egress_4_outlook_delay;
    wire [7:0] egress_4_booked;
    wire [7:0] egress_4_source;
    wire [7:0] egress_4_data_source;
    wire egress_5_tx_valid;
    wire egress_5_tx_last;
    wire egress_5_tx_bad;
    wire [63:0] egress_5_tx_data;
    wire [3:0] egress_5_open;
    wire egress_5_outlook_soon;
    wire [1:0] egress_5_outlook_delay;
    wire [7:0] egress_5_booked;
    wire [7:0] egress_5_source;
    wire [7:0] egress_5_data_source;
    wire egress_6_tx_valid;
    wire egress_6_tx_last;
    wire egress_6_tx_bad;
    wire [63:0] egress_6_tx_data;
    wire [3:0] egress_6_open;
    wire egress_6_outlook_soon;
    wire [1:0] egress_6_outlook_delay;
    wire [7:0] egress_6_booked;
    wire [7:0] egress_6_source;
    wire [7:0] egress_6_data_source;
    wire egress_7_tx_valid;
    wire egress_7_tx_last;
    wire egress_7_tx_bad;
    wire [63:0] egress_7_tx_data;
    wire [3:0] egress_7_open;
    wire egress_7_outlook_soon;
    wire [1:0] egress_7_outlook_delay;
    wire [7:0] egress_7_booked;
    wire [7:0] egress_7_source;
    wire [7:0] egress_7_data_source;

    crosslane_sweeper sweeper (
        .clock(clock),
        .reset(reset),
        .restart(sweeper_restart),
        .sweep_active(sweeper_sweep_active),
        .sweep_index(sweeper_sweep_index),
        .sweep_advertise(sweeper_sweep_advertise),
        .ready(sweeper_ready)
    );

    crosslane_bus bus (
        .clock(clock),
        .clear(sweeper_sweep_active),
        .ready(sweeper_ready),
        .valid(mgmt_valid),
        .write(mgmt_write),
        .address(mgmt_address),
        .write_data(mgmt_write_data),
        .read_valid(bus_read_valid),
        .read_data(bus_read_data),
        .first_read(bus_first_read),
        .first_write(bus_first_write),
        .first_register(bus_first_register),
        .first_address(bus_first_address),
        .first_data(bus_first_data),
        .third_read(bus_third_read),
        .third_write(bus_third_write),
        .third_register(bus_third_register),
        .third_address(bus_third_address),
        .third_data(bus_third_data),
        .fourth_read(bus_fourth_read),
        .fourth_write(bus_fourth_write),
        .fourth_register(bus_fourth_register),
        .fourth_address(bus_fourth_address),
        .fourth_data(bus_fourth_data),
        .marking(marking_0_value),
        .cause(bus_cause),
        .counts_0(ingress_0_count),
        .counts_1(ingress_1_count),
        .counts_2(ingress_2_count),
        .counts_3(ingress_3_count),
        .counts_4(ingress_4_count),
        .counts_5(ingress_5_count),
        .counts_6(ingress_6_count),
        .counts_7(ingress_7_count)
    );

    crosslane_table_writer tables (
        .clock(clock),
        .sweep_active(sweeper_sweep_active),
        .sweep_index(sweeper_sweep_index),
        .sweep_advertise(sweeper_sweep_advertise),
        .early_read(bus_first_read),
        .early_write(bus_first_write),
        .early_register(bus_first_register),
        .early_address(bus_first_address),
        .early_data(bus_first_data),
        .late_read(bus_third_read),
        .late_write(bus_third_write),
        .late_register(bus_third_register),
        .late_address(bus_third_address),
        .late_data(bus_third_data),
        .route_valid(tables_route_valid),
        .route_lid(tables_route_lid),
        .route_entry(tables_route_entry),
        .lane_valid(tables_lane_valid),
        .lane_address(tables_lane_address),
        .lane_entry(tables_lane_entry),
        .inputs(tables_inputs)
    );

    crosslane_marking_registers marking_0 (
        .clock(clock),
        .clear(sweeper_sweep_active),
        .access_read(bus_fourth_read),
        .access_write(bus_fourth_write),
        .access_register(bus_fourth_register),
        .access_address(bus_fourth_address),
        .access_data(bus_fourth_data),
        .value(marking_0_value),
        .packet_size(marking_0_packet_size),
        .level(marking_0_level),
        .rate(marking_0_rate),
        .victims(marking_0_victims)
    );

    crosslane_ingress ingress_0 (
        .clock(clock),
        .sweep_active(sweeper_sweep_active),
        .sweep_index(sweeper_sweep_index),
        .sweep_advertise(sweeper_sweep_advertise),
        .ready(sweeper_ready),
        .rx_valid(rx_valid_0),
        .rx_last(rx_last_0),
        .rx_bad(rx_bad_0),
        .rx_data(rx_data_0),
        .message(ingress_0_message),
        .route_write_valid(tables_route_valid),
        .route_write_lid(tables_route_lid),
        .route_write_entry(tables_route_entry),
        .lane_write_valid(tables_lane_valid && tables_inputs[0]),
        .lane_write_address(tables_lane_address),
        .lane_write_entry(tables_lane_entry),
        .packet_size(marking_0_packet_size),
        .cause(bus_cause),
        .count(ingress_0_count),
        .arrival_port(ingress_0_arrival_port),
        .arrival_lane(ingress_0_arrival_lane),
        .arrival_blocks(ingress_0_arrival_blocks),
        .requests_0(ingress_0_requests_0),
        .requests_1(ingress_0_requests_1),
        .requests_2(ingress_0_requests_2),
        .requests_3(ingress_0_requests_3),
        .outlook_soon(ingress_0_outlook_soon),
        .outlook_delay(ingress_0_outlook_delay),
        .pop_valid(scheduler_pops_valid_0),
        .pop_port(scheduler_pops_port_0),
        .pop_lane(scheduler_pops_lane_0),
        .delay(scheduler_delays_0),
        .ticket_span(ingress_0_ticket_span),
        .ticket_blocks(ingress_0_ticket_blocks),
        .ticket_markable(ingress_0_ticket_markable),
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
        .ready(sweeper_ready),
        .rx_valid(rx_valid_1),
        .rx_last(rx_last_1),
        .rx_bad(rx_bad_1),
        .rx_data(rx_data_1),
        .message(ingress_1_message),
        .route_write_valid(tables_route_valid),
        .route_write_lid(tables_route_lid),
        .route_write_entry(tables_route_entry),
        .lane_write_valid(tables_lane_valid && tables_inputs[1]),
        .lane_write_address(tables_lane_address),
        .lane_write_entry(tables_lane_entry),
        .packet_size(marking_0_packet_size),
        .cause(bus_cause),
        .count(ingress_1_count),
        .arrival_port(ingress_1_arrival_port),
        .arrival_lane(ingress_1_arrival_lane),
        .arrival_blocks(ingress_1_arrival_blocks),
        .requests_0(ingress_1_requests_0),
        .requests_1(ingress_1_requests_1),
        .requests_2(ingress_1_requests_2),
        .requests_3(ingress_1_requests_3),
        .outlook_soon(ingress_1_outlook_soon),
        .outlook_delay(ingress_1_outlook_delay),
        .pop_valid(scheduler_pops_valid_1),
        .pop_port(scheduler_pops_port_1),
        .pop_lane(scheduler_pops_lane_1),
        .delay(scheduler_delays_1),
        .ticket_span(ingress_1_ticket_span),
        .ticket_blocks(ingress_1_ticket_blocks),
        .ticket_markable(ingress_1_ticket_markable),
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
        .ready(sweeper_ready),
        .rx_valid(rx_valid_2),
        .rx_last(rx_last_2),
        .rx_bad(rx_bad_2),
        .rx_data(rx_data_2),
        .message(ingress_2_message),
        .route_write_valid(tables_route_valid),
        .route_write_lid(tables_route_lid),
        .route_write_entry(tables_route_entry),
        .lane_write_valid(tables_lane_valid && tables_inputs[2]),
        .lane_write_address(tables_lane_address),
        .lane_write_entry(tables_lane_entry),
        .packet_size(marking_0_packet_size),
        .cause(bus_cause),
        .count(ingress_2_count),
        .arrival_port(ingress_2_arrival_port),
        .arrival_lane(ingress_2_arrival_lane),
        .arrival_blocks(ingress_2_arrival_blocks),
        .requests_0(ingress_2_requests_0),
        .requests_1(ingress_2_requests_1),
        .requests_2(ingress_2_requests_2),
        .requests_3(ingress_2_requests_3),
        .outlook_soon(ingress_2_outlook_soon),
        .outlook_delay(ingress_2_outlook_delay),
        .pop_valid(scheduler_pops_valid_2),
        .pop_port(scheduler_pops_port_2),
        .pop_lane(scheduler_pops_lane_2),
        .delay(scheduler_delays_2),
        .ticket_span(ingress_2_ticket_span),
        .ticket_blocks(ingress_2_ticket_blocks),
        .ticket_markable(ingress_2_ticket_markable),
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
        .ready(sweeper_ready),
        .rx_valid(rx_valid_3),
        .rx_last(rx_last_3),
        .rx_bad(rx_bad_3),
        .rx_data(rx_data_3),
        .message(ingress_3_message),
        .route_write_valid(tables_route_valid),
        .route_write_lid(tables_route_lid),
        .route_write_entry(tables_route_entry),
        .lane_write_valid(tables_lane_valid && tables_inputs[3]),
        .lane_write_address(tables_lane_address),
        .lane_write_entry(tables_lane_entry),
        .packet_size(marking_0_packet_size),
        .cause(bus_cause),
        .count(ingress_3_count),
        .arrival_port(ingress_3_arrival_port),
        .arrival_lane(ingress_3_arrival_lane),
        .arrival_blocks(ingress_3_arrival_blocks),
        .requests_0(ingress_3_requests_0),
        .requests_1(ingress_3_requests_1),
        .requests_2(ingress_3_requests_2),
        .requests_3(ingress_3_requests_3),
        .outlook_soon(ingress_3_outlook_soon),
        .outlook_delay(ingress_3_outlook_delay),
        .pop_valid(scheduler_pops_valid_3),
        .pop_port(scheduler_pops_port_3),
        .pop_lane(scheduler_pops_lane_3),
        .delay(scheduler_delays_3),
        .ticket_span(ingress_3_ticket_span),
        .ticket_blocks(ingress_3_ticket_blocks),
        .ticket_markable(ingress_3_ticket_markable),
        .started(ingress_3_started),
        .word_valid(ingress_3_word_valid),
        .word_last(ingress_3_word_last),
        .word_bad(ingress_3_word_bad),
        .word_data(ingress_3_word_data)
    );

    crosslane_ingress ingress_4 (
        .clock(clock),
        .sweep_active(sweeper_sweep_active),
        .sweep_index(sweeper_sweep_index),
        .sweep_advertise(sweeper_sweep_advertise),
        .ready(sweeper_ready),
        .rx_valid(rx_valid_4),
        .rx_last(rx_last_4),
        .rx_bad(rx_bad_4),
        .rx_data(rx_data_4),
        .message(ingress_4_message),
        .route_write_valid(tables_route_valid),
        .route_write_lid(tables_route_lid),
        .route_write_entry(tables_route_entry),
        .lane_write_valid(tables_lane_valid && tables_inputs[4]),
        .lane_write_address(tables_lane_address),
        .lane_write_entry(tables_lane_entry),
        .packet_size(marking_0_packet_size),
        .cause(bus_cause),
        .count(ingress_4_count),
        .arrival_port(ingress_4_arrival_port),
        .arrival_lane(ingress_4_arrival_lane),
        .arrival_blocks(ingress_4_arrival_blocks),
        .requests_0(ingress_4_requests_0),
        .requests_1(ingress_4_requests_1),
        .requests_2(ingress_4_requests_2),
        .requests_3(ingress_4_requests_3),
        .outlook_soon(ingress_4_outlook_soon),
        .outlook_delay(ingress_4_outlook_delay),
        .pop_valid(scheduler_pops_valid_4),
        .pop_port(scheduler_pops_port_4),
        .pop_lane(scheduler_pops_lane_4),
        .delay(scheduler_delays_4),
        .ticket_span(ingress_4_ticket_span),
        .ticket_blocks(ingress_4_ticket_blocks),
        .ticket_markable(ingress_4_ticket_markable),
        .started(ingress_4_started),
        .word_valid(ingress_4_word_valid),
        .word_last(ingress_4_word_last),
        .word_bad(ingress_4_word_bad),
        .word_data(ingress_4_word_data)
    );

    crosslane_ingress ingress_5 (
        .clock(clock),
        .sweep_active(sweeper_sweep_active),
        .sweep_index(sweeper_sweep_index),
        .sweep_advertise(sweeper_sweep_advertise),
        .ready(sweeper_ready),
        .rx_valid(rx_valid_5),
        .rx_last(rx_last_5),
        .rx_bad(rx_bad_5),
        .rx_data(rx_data_5),
        .message(ingress_5_message),
        .route_write_valid(tables_route_valid),
        .route_write_lid(tables_route_lid),
        .route_write_entry(tables_route_entry),
        .lane_write_valid(tables_lane_valid && tables_inputs[5]),
        .lane_write_address(tables_lane_address),
        .lane_write_entry(tables_lane_entry),
        .packet_size(marking_0_packet_size),
        .cause(bus_cause),
        .count(ingress_5_count),
        .arrival_port(ingress_5_arrival_port),
        .arrival_lane(ingress_5_arrival_lane),
        .arrival_blocks(ingress_5_arrival_blocks),
        .requests_0(ingress_5_requests_0),
        .requests_1(ingress_5_requests_1),
        .requests_2(ingress_5_requests_2),
        .requests_3(ingress_5_requests_3),
        .outlook_soon(ingress_5_outlook_soon),
        .outlook_delay(ingress_5_outlook_delay),
        .pop_valid(scheduler_pops_valid_5),
        .pop_port(scheduler_pops_port_5),
        .pop_lane(scheduler_pops_lane_5),
        .delay(scheduler_delays_5),
        .ticket_span(ingress_5_ticket_span),
        .ticket_blocks(ingress_5_ticket_blocks),
        .ticket_markable(ingress_5_ticket_markable),
        .started(ingress_5_started),
        .word_valid(ingress_5_word_valid),
        .word_last(ingress_5_word_last),
        .word_bad(ingress_5_word_bad),
        .word_data(ingress_5_word_data)
    );

    crosslane_ingress ingress_6 (
        .clock(clock),
        .sweep_active(sweeper_sweep_active),
        .sweep_index(sweeper_sweep_index),
        .sweep_advertise(sweeper_sweep_advertise),
        .ready(sweeper_ready),
        .rx_valid(rx_valid_6),
        .rx_last(rx_last_6),
        .rx_bad(rx_bad_6),
        .rx_data(rx_data_6),
        .message(ingress_6_message),
        .route_write_valid(tables_route_valid),
        .route_write_lid(tables_route_lid),
        .route_write_entry(tables_route_entry),
        .lane_write_valid(tables_lane_valid && tables_inputs[6]),
        .lane_write_address(tables_lane_address),
        .lane_write_entry(tables_lane_entry),
        .packet_size(marking_0_packet_size),
        .cause(bus_cause),
        .count(ingress_6_count),
        .arrival_port(ingress_6_arrival_port),
        .arrival_lane(ingress_6_arrival_lane),
        .arrival_blocks(ingress_6_arrival_blocks),
        .requests_0(ingress_6_requests_0),
        .requests_1(ingress_6_requests_1),
        .requests_2(ingress_6_requests_2),
        .requests_3(ingress_6_requests_3),
        .outlook_soon(ingress_6_outlook_soon),
        .outlook_delay(ingress_6_outlook_delay),
        .pop_valid(scheduler_pops_valid_6),
        .pop_port(scheduler_pops_port_6),
        .pop_lane(scheduler_pops_lane_6),
        .delay(scheduler_delays_6),
        .ticket_span(ingress_6_ticket_span),
        .ticket_blocks(ingress_6_ticket_blocks),
        .ticket_markable(ingress_6_ticket_markable),
        .started(ingress_6_started),
        .word_valid(ingress_6_word_valid),
        .word_last(ingress_6_word_last),
        .word_bad(ingress_6_word_bad),
        .word_data(ingress_6_word_data)
    );

    crosslane_ingress ingress_7 (
        .clock(clock),
        .sweep_active(sweeper_sweep_active),
        .sweep_index(sweeper_sweep_index),
        .sweep_advertise(sweeper_sweep_advertise),
        .ready(sweeper_ready),
        .rx_valid(rx_valid_7),
        .rx_last(rx_last_7),
        .rx_bad(rx_bad_7),
        .rx_data(rx_data_7),
        .message(ingress_7_message),
        .route_write_valid(tables_route_valid),
        .route_write_lid(tables_route_lid),
        .route_write_entry(tables_route_entry),
        .lane_write_valid(tables_lane_valid && tables_inputs[7]),
        .lane_write_address(tables_lane_address),
        .lane_write_entry(tables_lane_entry),
        .packet_size(marking_0_packet_size),
        .cause(bus_cause),
        .count(ingress_7_count),
        .arrival_port(ingress_7_arrival_port),
        .arrival_lane(ingress_7_arrival_lane),
        .arrival_blocks(ingress_7_arrival_blocks),
        .requests_0(ingress_7_requests_0),
        .requests_1(ingress_7_requests_1),
        .requests_2(ingress_7_requests_2),
        .requests_3(ingress_7_requests_3),
        .outlook_soon(ingress_7_outlook_soon),
        .outlook_delay(ingress_7_outlook_delay),
        .pop_valid(scheduler_pops_valid_7),
        .pop_port(scheduler_pops_port_7),
        .pop_lane(scheduler_pops_lane_7),
        .delay(scheduler_delays_7),
        .ticket_span(ingress_7_ticket_span),
        .ticket_blocks(ingress_7_ticket_blocks),
        .ticket_markable(ingress_7_ticket_markable),
        .started(ingress_7_started),
        .word_valid(ingress_7_word_valid),
        .word_last(ingress_7_word_last),
        .word_bad(ingress_7_word_bad),
        .word_data(ingress_7_word_data)
    );

    crosslane_backlog_reports backlog_0 (
        .clock(clock),
        .clear(sweeper_sweep_active),
        .running(scheduler_running),
        .arrivals_port_0(ingress_0_arrival_port),
        .arrivals_lane_0(ingress_0_arrival_lane),
        .arrivals_blocks_0(ingress_0_arrival_blocks),
        .arrivals_port_1(ingress_1_arrival_port),
        .arrivals_lane_1(ingress_1_arrival_lane),
        .arrivals_blocks_1(ingress_1_arrival_blocks),
        .arrivals_port_2(ingress_2_arrival_port),
        .arrivals_lane_2(ingress_2_arrival_lane),
        .arrivals_blocks_2(ingress_2_arrival_blocks),
        .arrivals_port_3(ingress_3_arrival_port),
        .arrivals_lane_3(ingress_3_arrival_lane),
        .arrivals_blocks_3(ingress_3_arrival_blocks),
        .arrivals_port_4(ingress_4_arrival_port),
        .arrivals_lane_4(ingress_4_arrival_lane),
        .arrivals_blocks_4(ingress_4_arrival_blocks),
        .arrivals_port_5(ingress_5_arrival_port),
        .arrivals_lane_5(ingress_5_arrival_lane),
        .arrivals_blocks_5(ingress_5_arrival_blocks),
        .arrivals_port_6(ingress_6_arrival_port),
        .arrivals_lane_6(ingress_6_arrival_lane),
        .arrivals_blocks_6(ingress_6_arrival_blocks),
        .arrivals_port_7(ingress_7_arrival_port),
        .arrivals_lane_7(ingress_7_arrival_lane),
        .arrivals_blocks_7(ingress_7_arrival_blocks),
        .reports_port_0(backlog_0_reports_port_0),
        .reports_lane_0(backlog_0_reports_lane_0),
        .reports_blocks_0(backlog_0_reports_blocks_0)
    );

    crosslane_scheduler scheduler (
        .clock(clock),
        .sweep_active(sweeper_sweep_active),
        .sweep_index(sweeper_sweep_index),
        .sweep_advertise(sweeper_sweep_advertise),
        .ready(sweeper_ready),
        .requests_0_0(ingress_0_requests_0),
        .requests_0_1(ingress_0_requests_1),
        .requests_0_2(ingress_0_requests_2),
        .requests_0_3(ingress_0_requests_3),
        .requests_1_0(ingress_1_requests_0),
        .requests_1_1(ingress_1_requests_1),
        .requests_1_2(ingress_1_requests_2),
        .requests_1_3(ingress_1_requests_3),
        .requests_2_0(ingress_2_requests_0),
        .requests_2_1(ingress_2_requests_1),
        .requests_2_2(ingress_2_requests_2),
        .requests_2_3(ingress_2_requests_3),
        .requests_3_0(ingress_3_requests_0),
        .requests_3_1(ingress_3_requests_1),
        .requests_3_2(ingress_3_requests_2),
        .requests_3_3(ingress_3_requests_3),
        .requests_4_0(ingress_4_requests_0),
        .requests_4_1(ingress_4_requests_1),
        .requests_4_2(ingress_4_requests_2),
        .requests_4_3(ingress_4_requests_3),
        .requests_5_0(ingress_5_requests_0),
        .requests_5_1(ingress_5_requests_1),
        .requests_5_2(ingress_5_requests_2),
        .requests_5_3(ingress_5_requests_3),
        .requests_6_0(ingress_6_requests_0),
        .requests_6_1(ingress_6_requests_1),
        .requests_6_2(ingress_6_requests_2),
        .requests_6_3(ingress_6_requests_3),
        .requests_7_0(ingress_7_requests_0),
        .requests_7_1(ingress_7_requests_1),
        .requests_7_2(ingress_7_requests_2),
        .requests_7_3(ingress_7_requests_3),
        .open_0(egress_0_open),
        .open_1(egress_1_open),
        .open_2(egress_2_open),
        .open_3(egress_3_open),
        .open_4(egress_4_open),
        .open_5(egress_5_open),
        .open_6(egress_6_open),
        .open_7(egress_7_open),
        .inputs_soon_0(ingress_0_outlook_soon),
        .inputs_delay_0(ingress_0_outlook_delay),
        .inputs_soon_1(ingress_1_outlook_soon),
        .inputs_delay_1(ingress_1_outlook_delay),
        .inputs_soon_2(ingress_2_outlook_soon),
        .inputs_delay_2(ingress_2_outlook_delay),
        .inputs_soon_3(ingress_3_outlook_soon),
        .inputs_delay_3(ingress_3_outlook_delay),
        .inputs_soon_4(ingress_4_outlook_soon),
        .inputs_delay_4(ingress_4_outlook_delay),
        .inputs_soon_5(ingress_5_outlook_soon),
        .inputs_delay_5(ingress_5_outlook_delay),
        .inputs_soon_6(ingress_6_outlook_soon),
        .inputs_delay_6(ingress_6_outlook_delay),
        .inputs_soon_7(ingress_7_outlook_soon),
        .inputs_delay_7(ingress_7_outlook_delay),
        .outputs_soon_0(egress_0_outlook_soon),
        .outputs_delay_0(egress_0_outlook_delay),
        .outputs_soon_1(egress_1_outlook_soon),
        .outputs_delay_1(egress_1_outlook_delay),
        .outputs_soon_2(egress_2_outlook_soon),
        .outputs_delay_2(egress_2_outlook_delay),
        .outputs_soon_3(egress_3_outlook_soon),
        .outputs_delay_3(egress_3_outlook_delay),
        .outputs_soon_4(egress_4_outlook_soon),
        .outputs_delay_4(egress_4_outlook_delay),
        .outputs_soon_5(egress_5_outlook_soon),
        .outputs_delay_5(egress_5_outlook_delay),
        .outputs_soon_6(egress_6_outlook_soon),
        .outputs_delay_6(egress_6_outlook_delay),
        .outputs_soon_7(egress_7_outlook_soon),
        .outputs_delay_7(egress_7_outlook_delay),
        .running(scheduler_running),
        .sample(scheduler_sample),
        .picked_0(scheduler_picked_0),
        .picked_1(scheduler_picked_1),
        .picked_2(scheduler_picked_2),
        .picked_3(scheduler_picked_3),
        .picked_4(scheduler_picked_4),
        .picked_5(scheduler_picked_5),
        .picked_6(scheduler_picked_6),
        .picked_7(scheduler_picked_7),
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
        .pops_valid_4(scheduler_pops_valid_4),
        .pops_port_4(scheduler_pops_port_4),
        .pops_lane_4(scheduler_pops_lane_4),
        .pops_valid_5(scheduler_pops_valid_5),
        .pops_port_5(scheduler_pops_port_5),
        .pops_lane_5(scheduler_pops_lane_5),
        .pops_valid_6(scheduler_pops_valid_6),
        .pops_port_6(scheduler_pops_port_6),
        .pops_lane_6(scheduler_pops_lane_6),
        .pops_valid_7(scheduler_pops_valid_7),
        .pops_port_7(scheduler_pops_port_7),
        .pops_lane_7(scheduler_pops_lane_7),
        .delays_0(scheduler_delays_0),
        .delays_1(scheduler_delays_1),
        .delays_2(scheduler_delays_2),
        .delays_3(scheduler_delays_3),
        .delays_4(scheduler_delays_4),
        .delays_5(scheduler_delays_5),
        .delays_6(scheduler_delays_6),
        .delays_7(scheduler_delays_7),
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
        .bookings_valid_4(scheduler_bookings_valid_4),
        .bookings_port_4(scheduler_bookings_port_4),
        .bookings_lane_4(scheduler_bookings_lane_4),
        .bookings_valid_5(scheduler_bookings_valid_5),
        .bookings_port_5(scheduler_bookings_port_5),
        .bookings_lane_5(scheduler_bookings_lane_5),
        .bookings_valid_6(scheduler_bookings_valid_6),
        .bookings_port_6(scheduler_bookings_port_6),
        .bookings_lane_6(scheduler_bookings_lane_6),
        .bookings_valid_7(scheduler_bookings_valid_7),
        .bookings_port_7(scheduler_bookings_port_7),
        .bookings_lane_7(scheduler_bookings_lane_7)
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
        .words_in_valid_4(ingress_4_word_valid),
        .words_in_last_4(ingress_4_word_last),
        .words_in_bad_4(ingress_4_word_bad),
        .words_in_data_4(ingress_4_word_data),
        .words_in_valid_5(ingress_5_word_valid),
        .words_in_last_5(ingress_5_word_last),
        .words_in_bad_5(ingress_5_word_bad),
        .words_in_data_5(ingress_5_word_data),
        .words_in_valid_6(ingress_6_word_valid),
        .words_in_last_6(ingress_6_word_last),
        .words_in_bad_6(ingress_6_word_bad),
        .words_in_data_6(ingress_6_word_data),
        .words_in_valid_7(ingress_7_word_valid),
        .words_in_last_7(ingress_7_word_last),
        .words_in_bad_7(ingress_7_word_bad),
        .words_in_data_7(ingress_7_word_data),
        .tickets_in_span_0(ingress_0_ticket_span),
        .tickets_in_blocks_0(ingress_0_ticket_blocks),
        .tickets_in_markable_0(ingress_0_ticket_markable),
        .tickets_in_span_1(ingress_1_ticket_span),
        .tickets_in_blocks_1(ingress_1_ticket_blocks),
        .tickets_in_markable_1(ingress_1_ticket_markable),
        .tickets_in_span_2(ingress_2_ticket_span),
        .tickets_in_blocks_2(ingress_2_ticket_blocks),
        .tickets_in_markable_2(ingress_2_ticket_markable),
        .tickets_in_span_3(ingress_3_ticket_span),
        .tickets_in_blocks_3(ingress_3_ticket_blocks),
        .tickets_in_markable_3(ingress_3_ticket_markable),
        .tickets_in_span_4(ingress_4_ticket_span),
        .tickets_in_blocks_4(ingress_4_ticket_blocks),
        .tickets_in_markable_4(ingress_4_ticket_markable),
        .tickets_in_span_5(ingress_5_ticket_span),
        .tickets_in_blocks_5(ingress_5_ticket_blocks),
        .tickets_in_markable_5(ingress_5_ticket_markable),
        .tickets_in_span_6(ingress_6_ticket_span),
        .tickets_in_blocks_6(ingress_6_ticket_blocks),
        .tickets_in_markable_6(ingress_6_ticket_markable),
        .tickets_in_span_7(ingress_7_ticket_span),
        .tickets_in_blocks_7(ingress_7_ticket_blocks),
        .tickets_in_markable_7(ingress_7_ticket_markable),
        .started_in_0(ingress_0_started),
        .started_in_1(ingress_1_started),
        .started_in_2(ingress_2_started),
        .started_in_3(ingress_3_started),
        .started_in_4(ingress_4_started),
        .started_in_5(ingress_5_started),
        .started_in_6(ingress_6_started),
        .started_in_7(ingress_7_started),
        .sources_0(egress_0_source),
        .sources_1(egress_1_source),
        .sources_2(egress_2_source),
        .sources_3(egress_3_source),
        .sources_4(egress_4_source),
        .sources_5(egress_5_source),
        .sources_6(egress_6_source),
        .sources_7(egress_7_source),
        .data_sources_0(egress_0_data_source),
        .data_sources_1(egress_1_data_source),
        .data_sources_2(egress_2_data_source),
        .data_sources_3(egress_3_data_source),
        .data_sources_4(egress_4_data_source),
        .data_sources_5(egress_5_data_source),
        .data_sources_6(egress_6_data_source),
        .data_sources_7(egress_7_data_source),
        .booked_0(egress_0_booked),
        .booked_1(egress_1_booked),
        .booked_2(egress_2_booked),
        .booked_3(egress_3_booked),
        .booked_4(egress_4_booked),
        .booked_5(egress_5_booked),
        .booked_6(egress_6_booked),
        .booked_7(egress_7_booked),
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
        .words_out_valid_4(crossbar_words_out_valid_4),
        .words_out_last_4(crossbar_words_out_last_4),
        .words_out_bad_4(crossbar_words_out_bad_4),
        .words_out_data_4(crossbar_words_out_data_4),
        .words_out_valid_5(crossbar_words_out_valid_5),
        .words_out_last_5(crossbar_words_out_last_5),
        .words_out_bad_5(crossbar_words_out_bad_5),
        .words_out_data_5(crossbar_words_out_data_5),
        .words_out_valid_6(crossbar_words_out_valid_6),
        .words_out_last_6(crossbar_words_out_last_6),
        .words_out_bad_6(crossbar_words_out_bad_6),
        .words_out_data_6(crossbar_words_out_data_6),
        .words_out_valid_7(crossbar_words_out_valid_7),
        .words_out_last_7(crossbar_words_out_last_7),
        .words_out_bad_7(crossbar_words_out_bad_7),
        .words_out_data_7(crossbar_words_out_data_7),
        .tickets_out_span_0(crossbar_tickets_out_span_0),
        .tickets_out_blocks_0(crossbar_tickets_out_blocks_0),
        .tickets_out_markable_0(crossbar_tickets_out_markable_0),
        .tickets_out_span_1(crossbar_tickets_out_span_1),
        .tickets_out_blocks_1(crossbar_tickets_out_blocks_1),
        .tickets_out_markable_1(crossbar_tickets_out_markable_1),
        .tickets_out_span_2(crossbar_tickets_out_span_2),
        .tickets_out_blocks_2(crossbar_tickets_out_blocks_2),
        .tickets_out_markable_2(crossbar_tickets_out_markable_2),
        .tickets_out_span_3(crossbar_tickets_out_span_3),
        .tickets_out_blocks_3(crossbar_tickets_out_blocks_3),
        .tickets_out_markable_3(crossbar_tickets_out_markable_3),
        .tickets_out_span_4(crossbar_tickets_out_span_4),
        .tickets_out_blocks_4(crossbar_tickets_out_blocks_4),
        .tickets_out_markable_4(crossbar_tickets_out_markable_4),
        .tickets_out_span_5(crossbar_tickets_out_span_5),
        .tickets_out_blocks_5(crossbar_tickets_out_blocks_5),
        .tickets_out_markable_5(crossbar_tickets_out_markable_5),
        .tickets_out_span_6(crossbar_tickets_out_span_6),
        .tickets_out_blocks_6(crossbar_tickets_out_blocks_6),
        .tickets_out_markable_6(crossbar_tickets_out_markable_6),
        .tickets_out_span_7(crossbar_tickets_out_span_7),
        .tickets_out_blocks_7(crossbar_tickets_out_blocks_7),
        .tickets_out_markable_7(crossbar_tickets_out_markable_7),
        .started_out_0(crossbar_started_out_0),
        .started_out_1(crossbar_started_out_1),
        .started_out_2(crossbar_started_out_2),
        .started_out_3(crossbar_started_out_3),
        .started_out_4(crossbar_started_out_4),
        .started_out_5(crossbar_started_out_5),
        .started_out_6(crossbar_started_out_6),
        .started_out_7(crossbar_started_out_7)
    );

    crosslane_egress egress_0 (
        .clock(clock),
        .restart(sweeper_restart),
        .sweep_active(sweeper_sweep_active),
        .sweep_index(sweeper_sweep_index),
        .sweep_advertise(sweeper_sweep_advertise),
        .port(3'd0),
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
        .ticket_span(crossbar_tickets_out_span_0),
        .ticket_blocks(crossbar_tickets_out_blocks_0),
        .ticket_markable(crossbar_tickets_out_markable_0),
        .started(crossbar_started_out_0),
        .booked(egress_0_booked),
        .source(egress_0_source),
        .data_source(egress_0_data_source),
        .word_valid(crossbar_words_out_valid_0),
        .word_last(crossbar_words_out_last_0),
        .word_bad(crossbar_words_out_bad_0),
        .word_data(crossbar_words_out_data_0),
        .rule_level_0(marking_0_level),
        .rule_rate_0(marking_0_rate),
        .rule_marks_as_victim_0(marking_0_victims[0]),
        .reports_port_0(backlog_0_reports_port_0),
        .reports_lane_0(backlog_0_reports_lane_0),
        .reports_blocks_0(backlog_0_reports_blocks_0)
    );

    crosslane_egress egress_1 (
        .clock(clock),
        .restart(sweeper_restart),
        .sweep_active(sweeper_sweep_active),
        .sweep_index(sweeper_sweep_index),
        .sweep_advertise(sweeper_sweep_advertise),
        .port(3'd1),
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
        .ticket_span(crossbar_tickets_out_span_1),
        .ticket_blocks(crossbar_tickets_out_blocks_1),
        .ticket_markable(crossbar_tickets_out_markable_1),
        .started(crossbar_started_out_1),
        .booked(egress_1_booked),
        .source(egress_1_source),
        .data_source(egress_1_data_source),
        .word_valid(crossbar_words_out_valid_1),
        .word_last(crossbar_words_out_last_1),
        .word_bad(crossbar_words_out_bad_1),
        .word_data(crossbar_words_out_data_1),
        .rule_level_0(marking_0_level),
        .rule_rate_0(marking_0_rate),
        .rule_marks_as_victim_0(marking_0_victims[1]),
        .reports_port_0(backlog_0_reports_port_0),
        .reports_lane_0(backlog_0_reports_lane_0),
        .reports_blocks_0(backlog_0_reports_blocks_0)
    );

    crosslane_egress egress_2 (
        .clock(clock),
        .restart(sweeper_restart),
        .sweep_active(sweeper_sweep_active),
        .sweep_index(sweeper_sweep_index),
        .sweep_advertise(sweeper_sweep_advertise),
        .port(3'd2),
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
        .ticket_span(crossbar_tickets_out_span_2),
        .ticket_blocks(crossbar_tickets_out_blocks_2),
        .ticket_markable(crossbar_tickets_out_markable_2),
        .started(crossbar_started_out_2),
        .booked(egress_2_booked),
        .source(egress_2_source),
        .data_source(egress_2_data_source),
        .word_valid(crossbar_words_out_valid_2),
        .word_last(crossbar_words_out_last_2),
        .word_bad(crossbar_words_out_bad_2),
        .word_data(crossbar_words_out_data_2),
        .rule_level_0(marking_0_level),
        .rule_rate_0(marking_0_rate),
        .rule_marks_as_victim_0(marking_0_victims[2]),
        .reports_port_0(backlog_0_reports_port_0),
        .reports_lane_0(backlog_0_reports_lane_0),
        .reports_blocks_0(backlog_0_reports_blocks_0)
    );

    crosslane_egress egress_3 (
        .clock(clock),
        .restart(sweeper_restart),
        .sweep_active(sweeper_sweep_active),
        .sweep_index(sweeper_sweep_index),
        .sweep_advertise(sweeper_sweep_advertise),
        .port(3'd3),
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
        .ticket_span(crossbar_tickets_out_span_3),
        .ticket_blocks(crossbar_tickets_out_blocks_3),
        .ticket_markable(crossbar_tickets_out_markable_3),
        .started(crossbar_started_out_3),
        .booked(egress_3_booked),
        .source(egress_3_source),
        .data_source(egress_3_data_source),
        .word_valid(crossbar_words_out_valid_3),
        .word_last(crossbar_words_out_last_3),
        .word_bad(crossbar_words_out_bad_3),
        .word_data(crossbar_words_out_data_3),
        .rule_level_0(marking_0_level),
        .rule_rate_0(marking_0_rate),
        .rule_marks_as_victim_0(marking_0_victims[3]),
        .reports_port_0(backlog_0_reports_port_0),
        .reports_lane_0(backlog_0_reports_lane_0),
        .reports_blocks_0(backlog_0_reports_blocks_0)
    );

    crosslane_egress egress_4 (
        .clock(clock),
        .restart(sweeper_restart),
        .sweep_active(sweeper_sweep_active),
        .sweep_index(sweeper_sweep_index),
        .sweep_advertise(sweeper_sweep_advertise),
        .port(3'd4),
        .message(rx_control_4),
        .tx_valid(egress_4_tx_valid),
        .tx_last(egress_4_tx_last),
        .tx_bad(egress_4_tx_bad),
        .tx_data(egress_4_tx_data),
        .open(egress_4_open),
        .outlook_soon(egress_4_outlook_soon),
        .outlook_delay(egress_4_outlook_delay),
        .sample(scheduler_sample),
        .picked(scheduler_picked_4),
        .booking_valid(scheduler_bookings_valid_4),
        .booking_port(scheduler_bookings_port_4),
        .booking_lane(scheduler_bookings_lane_4),
        .ticket_span(crossbar_tickets_out_span_4),
        .ticket_blocks(crossbar_tickets_out_blocks_4),
        .ticket_markable(crossbar_tickets_out_markable_4),
        .started(crossbar_started_out_4),
        .booked(egress_4_booked),
        .source(egress_4_source),
        .data_source(egress_4_data_source),
        .word_valid(crossbar_words_out_valid_4),
        .word_last(crossbar_words_out_last_4),
        .word_bad(crossbar_words_out_bad_4),
        .word_data(crossbar_words_out_data_4),
        .rule_level_0(marking_0_level),
        .rule_rate_0(marking_0_rate),
        .rule_marks_as_victim_0(marking_0_victims[4]),
        .reports_port_0(backlog_0_reports_port_0),
        .reports_lane_0(backlog_0_reports_lane_0),
        .reports_blocks_0(backlog_0_reports_blocks_0)
    );

    crosslane_egress egress_5 (
        .clock(clock),
        .restart(sweeper_restart),
        .sweep_active(sweeper_sweep_active),
        .sweep_index(sweeper_sweep_index),
        .sweep_advertise(sweeper_sweep_advertise),
        .port(3'd5),
        .message(rx_control_5),
        .tx_valid(egress_5_tx_valid),
        .tx_last(egress_5_tx_last),
        .tx_bad(egress_5_tx_bad),
        .tx_data(egress_5_tx_data),
        .open(egress_5_open),
        .outlook_soon(egress_5_outlook_soon),
        .outlook_delay(egress_5_outlook_delay),
        .sample(scheduler_sample),
        .picked(scheduler_picked_5),
        .booking_valid(scheduler_bookings_valid_5),
        .booking_port(scheduler_bookings_port_5),
        .booking_lane(scheduler_bookings_lane_5),
        .ticket_span(crossbar_tickets_out_span_5),
        .ticket_blocks(crossbar_tickets_out_blocks_5),
        .ticket_markable(crossbar_tickets_out_markable_5),
        .started(crossbar_started_out_5),
        .booked(egress_5_booked),
        .source(egress_5_source),
        .data_source(egress_5_data_source),
        .word_valid(crossbar_words_out_valid_5),
        .word_last(crossbar_words_out_last_5),
        .word_bad(crossbar_words_out_bad_5),
        .word_data(crossbar_words_out_data_5),
        .rule_level_0(marking_0_level),
        .rule_rate_0(marking_0_rate),
        .rule_marks_as_victim_0(marking_0_victims[5]),
        .reports_port_0(backlog_0_reports_port_0),
        .reports_lane_0(backlog_0_reports_lane_0),
        .reports_blocks_0(backlog_0_reports_blocks_0)
    );

    crosslane_egress egress_6 (
        .clock(clock),
        .restart(sweeper_restart),
        .sweep_active(sweeper_sweep_active),
        .sweep_index(sweeper_sweep_index),
        .sweep_advertise(sweeper_sweep_advertise),
        .port(3'd6),
        .message(rx_control_6),
        .tx_valid(egress_6_tx_valid),
        .tx_last(egress_6_tx_last),
        .tx_bad(egress_6_tx_bad),
        .tx_data(egress_6_tx_data),
        .open(egress_6_open),
        .outlook_soon(egress_6_outlook_soon),
        .outlook_delay(egress_6_outlook_delay),
        .sample(scheduler_sample),
        .picked(scheduler_picked_6),
        .booking_valid(scheduler_bookings_valid_6),
        .booking_port(scheduler_bookings_port_6),
        .booking_lane(scheduler_bookings_lane_6),
        .ticket_span(crossbar_tickets_out_span_6),
        .ticket_blocks(crossbar_tickets_out_blocks_6),
        .ticket_markable(crossbar_tickets_out_markable_6),
        .started(crossbar_started_out_6),
        .booked(egress_6_booked),
        .source(egress_6_source),
        .data_source(egress_6_data_source),
        .word_valid(crossbar_words_out_valid_6),
        .word_last(crossbar_words_out_last_6),
        .word_bad(crossbar_words_out_bad_6),
        .word_data(crossbar_words_out_data_6),
        .rule_level_0(marking_0_level),
        .rule_rate_0(marking_0_rate),
        .rule_marks_as_victim_0(marking_0_victims[6]),
        .reports_port_0(backlog_0_reports_port_0),
        .reports_lane_0(backlog_0_reports_lane_0),
        .reports_blocks_0(backlog_0_reports_blocks_0)
    );

    crosslane_egress egress_7 (
        .clock(clock),
        .restart(sweeper_restart),
        .sweep_active(sweeper_sweep_active),
        .sweep_index(sweeper_sweep_index),
        .sweep_advertise(sweeper_sweep_advertise),
        .port(3'd7),
        .message(rx_control_7),
        .tx_valid(egress_7_tx_valid),
        .tx_last(egress_7_tx_last),
        .tx_bad(egress_7_tx_bad),
        .tx_data(egress_7_tx_data),
        .open(egress_7_open),
        .outlook_soon(egress_7_outlook_soon),
        .outlook_delay(egress_7_outlook_delay),
        .sample(scheduler_sample),
        .picked(scheduler_picked_7),
        .booking_valid(scheduler_bookings_valid_7),
        .booking_port(scheduler_bookings_port_7),
        .booking_lane(scheduler_bookings_lane_7),
        .ticket_span(crossbar_tickets_out_span_7),
        .ticket_blocks(crossbar_tickets_out_blocks_7),
        .ticket_markable(crossbar_tickets_out_markable_7),
        .started(crossbar_started_out_7),
        .booked(egress_7_booked),
        .source(egress_7_source),
        .data_source(egress_7_data_source),
        .word_valid(crossbar_words_out_valid_7),
        .word_last(crossbar_words_out_last_7),
        .word_bad(crossbar_words_out_bad_7),
        .word_data(crossbar_words_out_data_7),
        .rule_level_0(marking_0_level),
        .rule_rate_0(marking_0_rate),
        .rule_marks_as_victim_0(marking_0_victims[7]),
        .reports_port_0(backlog_0_reports_port_0),
        .reports_lane_0(backlog_0_reports_lane_0),
        .reports_blocks_0(backlog_0_reports_blocks_0)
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
    assign tx_valid_4 = egress_4_tx_valid;
    assign tx_last_4 = egress_4_tx_last;
    assign tx_bad_4 = egress_4_tx_bad;
    assign tx_data_4 = egress_4_tx_data;
    assign tx_valid_5 = egress_5_tx_valid;
    assign tx_last_5 = egress_5_tx_last;
    assign tx_bad_5 = egress_5_tx_bad;
    assign tx_data_5 = egress_5_tx_data;
    assign tx_valid_6 = egress_6_tx_valid;
    assign tx_last_6 = egress_6_tx_last;
    assign tx_bad_6 = egress_6_tx_bad;
    assign tx_data_6 = egress_6_tx_data;
    assign tx_valid_7 = egress_7_tx_valid;
    assign tx_last_7 = egress_7_tx_last;
    assign tx_bad_7 = egress_7_tx_bad;
    assign tx_data_7 = egress_7_tx_data;
    assign tx_control_0 = ingress_0_message;
    assign tx_control_1 = ingress_1_message;
    assign tx_control_2 = ingress_2_message;
    assign tx_control_3 = ingress_3_message;
    assign tx_control_4 = ingress_4_message;
    assign tx_control_5 = ingress_5_message;
    assign tx_control_6 = ingress_6_message;
    assign tx_control_7 = ingress_7_message;
    assign mgmt_read_valid = bus_read_valid;
    assign mgmt_read_data = bus_read_data;
endmodule

// An output: counts credit, marks congestion, and sends what the crossbar brings.
module crosslane_egress (
    input wire clock,
    // The cycle after reset.
    input wire restart,
    // The rest of reset.
    input wire sweep_active,
    input wire [12:0] sweep_index,
    input wire sweep_advertise,
    // This output.
    input wire [2:0] port,
    // The control pins, which bring credit.
    input wire [31:0] message,
    // The data pins.
    output wire tx_valid,
    output wire tx_last,
    output wire tx_bad,
    output wire [63:0] tx_data,
    // The lanes with credit.
    output wire [3:0] open,
    // When this output will be free.
    output wire outlook_soon,
    output wire [1:0] outlook_delay,
    // The first cycle of a round.
    input wire sample,
    // After sample: the lane that competes in this round.
    input wire [1:0] picked,
    // At m: the input and lane of the next packet.
    input wire booking_valid,
    input wire [2:0] booking_port,
    input wire [1:0] booking_lane,
    // The booked input's packet.
    input wire [7:0] ticket_span,
    input wire [4:0] ticket_blocks,
    input wire ticket_markable,
    // The booked input is at s+1.
    input wire started,
    // From m+1: a bit for the booked input.
    output wire [7:0] booked,
    // A bit for the input to take words from.
    output wire [7:0] source,
    // The same, for as long as its data count.
    output wire [7:0] data_source,
    // Its word.
    input wire word_valid,
    input wire word_last,
    input wire word_bad,
    input wire [63:0] word_data,
    // The marking registers.
    input wire [11:0] rule_level_0,
    input wire [15:0] rule_rate_0,
    input wire rule_marks_as_victim_0,
    // Packets that have joined any output's backlog.
    input wire [2:0] reports_port_0,
    input wire [1:0] reports_lane_0,
    input wire [4:0] reports_blocks_0
);
    reg [4:0] blocks;
    reg markable;
    wire charge_late;
    wire timer_outlook_soon;
    wire [1:0] timer_outlook_delay;
    wire [3:0] credits_open;
    wire [3:0] credits_exhausted;
    wire marker_0_mark;
    wire [7:0] transmitter_booked;
    wire [7:0] transmitter_source;
    wire [7:0] transmitter_data_source;
    wire transmitter_tx_valid;
    wire transmitter_tx_last;
    wire transmitter_tx_bad;
    wire [63:0] transmitter_tx_data;

    crosslane_delay_load charge (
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
        .clear(sweep_active),
        .message(message),
        .charge(charge_late),
        .lane(booking_lane),
        .blocks(blocks),
        .open(credits_open),
        .exhausted(credits_exhausted)
    );

    crosslane_marker marker_0 (
        .clock(clock),
        .sweep_active(sweep_active),
        .sweep_index(sweep_index),
        .sweep_advertise(sweep_advertise),
        .port(port),
        .rule_level(rule_level_0),
        .rule_rate(rule_rate_0),
        .rule_marks_as_victim(rule_marks_as_victim_0),
        .reports_port_0(reports_port_0),
        .reports_lane_0(reports_lane_0),
        .reports_blocks_0(reports_blocks_0),
        .sample(sample),
        .picked(picked),
        .exhausted(credits_exhausted),
        .booking_valid(booking_valid),
        .booking_port(booking_port),
        .booking_lane(booking_lane),
        .charge(charge_late),
        .blocks(blocks),
        .markable(markable),
        .mark(marker_0_mark)
    );

    crosslane_transmitter transmitter (
        .clock(clock),
        .clear(sweep_active),
        .booking_valid(booking_valid),
        .booking_port(booking_port),
        .booking_lane(booking_lane),
        .started(started),
        .mark(marker_0_mark),
        .booked(transmitter_booked),
        .source(transmitter_source),
        .data_source(transmitter_data_source),
        .word_valid(word_valid),
        .word_last(word_last),
        .word_bad(word_bad),
        .word_data(word_data),
        .tx_valid(transmitter_tx_valid),
        .tx_last(transmitter_tx_last),
        .tx_bad(transmitter_tx_bad),
        .tx_data(transmitter_tx_data)
    );

    assign tx_valid = transmitter_tx_valid;
    assign tx_last = transmitter_tx_last;
    assign tx_bad = transmitter_tx_bad;
    assign tx_data = transmitter_tx_data;
    assign open = credits_open;
    assign outlook_soon = timer_outlook_soon;
    assign outlook_delay = timer_outlook_delay;
    assign booked = transmitter_booked;
    assign source = transmitter_source;
    assign data_source = transmitter_data_source;

    always @(posedge clock) begin
        blocks <= ticket_blocks;
        markable <= ticket_markable;
    end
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
    input wire [2:0] booking_port,
    input wire [1:0] booking_lane,
    // The booked input is at s+1.
    input wire started,
    // At s+2: mark the packet.
    input wire mark,
    // From m+1: a bit for the booked input.
    output reg [7:0] booked,
    // A bit for the input to take words from, while its packet lasts.
    output reg [7:0] source,
    // The same, until a damaged word: the rest of its packet is zeros.
    output reg [7:0] data_source,
    // Its word.
    input wire word_valid,
    input wire word_last,
    input wire word_bad,
    input wire [63:0] word_data,
    // The data pins.
    output reg tx_valid,
    output reg tx_last,
    output reg tx_bad,
    output reg [63:0] tx_data
);
    reg expecting;
    reg first;
    wire [8:0] head;
    wire [3:0] lane;
    // Bit n is set if FECN falls in the nth word from now, without and with a GRH.
    wire [1:0] local_due;
    wire [6:0] global_due;
    reg local_later;
    reg [5:0] global_later;
    wire [63:0] rewritten;

    assign head = word_data[8:0];
    assign lane = first ? {2'd0, booking_lane} : head[7:4];
    assign local_due = first ? {(mark && !head[8]), 1'b0} : {1'b0, local_later};
    assign global_due = first ? {(mark && head[8]), 6'd0} : {1'b0, global_later};
    assign rewritten = {word_data[63:40], (word_data[39] || local_due[0]), word_data[38:0]};

    always @(posedge clock) begin
        booked <= 8'd1 << booking_port;
        if (expecting && started) source <= booked;
        else if (word_last || clear) source <= 8'd0;
        if (expecting && started) data_source <= booked;
        else if (word_bad) data_source <= 8'd0;
        tx_valid <= !clear && word_valid;
        tx_last <= !clear && word_last;
        tx_bad <= !clear && word_last && (word_bad || !(|data_source));
        tx_data <= {rewritten[63:40], (rewritten[39] || global_due[0]), rewritten[38:8], lane[3],
            lane[2], lane[1], lane[0], rewritten[3:0]};
        expecting <= !clear && (booking_valid || (expecting && !started));
        first <= expecting && started;
        local_later <= local_due[1];
        global_later <= global_due[6:1];
    end

    wire unused = &{1'b0, head[3:0], rewritten[7:4]};
endmodule

// Decides which of an output's packets get FECN.
//
// A packet is judged by how things stood at the sample of the round that matched it.
module crosslane_marker (
    input wire clock,
    // Reset.
    input wire sweep_active,
    input wire [12:0] sweep_index,
    input wire sweep_advertise,
    // This output.
    input wire [2:0] port,
    // The marking registers.
    input wire [11:0] rule_level,
    input wire [15:0] rule_rate,
    input wire rule_marks_as_victim,
    // Packets that have joined any output's backlog.
    input wire [2:0] reports_port_0,
    input wire [1:0] reports_lane_0,
    input wire [4:0] reports_blocks_0,
    // The first cycle of a round.
    input wire sample,
    // After sample: the lane that competes in this round.
    input wire [1:0] picked,
    // A bit for each lane that its latest packet left without credit.
    input wire [3:0] exhausted,
    // At m: a packet is matched.
    input wire booking_valid,
    input wire [2:0] booking_port,
    input wire [1:0] booking_lane,
    // m+2.
    input wire charge,
    // At m+2: its credit.
    input wire [4:0] blocks,
    // At m+2: its header allows a mark.
    input wire markable,
    // From m+3: mark it.
    output reg mark
);
    // Eligible packets since the last mark.
    reg [15:0] unmarked;
    reg due;
    reg marks_as_victim;
    reg over;
    reg sampled_due;
    reg sampled_victim;
    reg congested;
    reg its_turn;
    wire looked_up_late;
    wire [11:0] backlog_blocks;

    crosslane_delay_released looked_up (
        .clock(clock),
        .early(sample),
        .late(looked_up_late)
    );

    crosslane_backlog backlog (
        .clock(clock),
        .sweep_active(sweep_active),
        .sweep_index(sweep_index),
        .sweep_advertise(sweep_advertise),
        .port(port),
        .reports_port_0(reports_port_0),
        .reports_lane_0(reports_lane_0),
        .reports_blocks_0(reports_blocks_0),
        .leave(charge),
        .leaving_lane(booking_lane),
        .leaving_blocks(blocks),
        .lane(picked),
        .blocks(backlog_blocks)
    );

    always @(posedge clock) begin
        if (charge) mark <= congested && markable && its_turn;
        if (sweep_active) unmarked <= 16'd0;
        else if (charge && congested && markable) begin
            if (!its_turn) unmarked <= unmarked + 16'd1;
            else unmarked <= 16'd0;
        end
        due <= unmarked >= rule_rate;
        marks_as_victim <= rule_marks_as_victim;
        if (looked_up_late) over <= backlog_blocks > rule_level;
        if (sample) sampled_due <= due;
        if (sample) sampled_victim <= marks_as_victim;
        if (booking_valid) congested <= over && (sampled_victim || !exhausted[booking_lane]);
        if (booking_valid) its_turn <= sampled_due;
    end

    wire unused = &{1'b0, booking_port};
endmodule

// The blocks that wait for each lane of one output, plus one largest packet: a packet can leave
// before it is reported.
//
// It keeps totals in and out, each with a single writer, so that all lanes share the adders.
module crosslane_backlog (
    input wire clock,
    // Reset.
    input wire sweep_active,
    input wire [12:0] sweep_index,
    input wire sweep_advertise,
    // This output.
    input wire [2:0] port,
    // Packets that have joined any output's backlog. They count two cycles later.
    input wire [2:0] reports_port_0,
    input wire [1:0] reports_lane_0,
    input wire [4:0] reports_blocks_0,
    // A packet leaves.
    input wire leave,
    // Its lane.
    input wire [1:0] leaving_lane,
    // Its credit.
    input wire [4:0] leaving_blocks,
    // The lane to look up.
    input wire [1:0] lane,
    // Its backlog, two cycles later.
    output reg [11:0] blocks
);
    reg [2:0] heard_port_0;
    reg [1:0] heard_lane_0;
    reg [4:0] heard_blocks_0;
    reg ours_0;
    wire [11:0] all_groups;
    reg [11:0] total_in;
    reg [11:0] total_out;
    wire [11:0] arrived_0_data_0;
    wire [11:0] arrived_0_data_1;
    wire [11:0] left_data_0;
    wire [11:0] left_data_1;

    crosslane_ram_arrived arrived_0 (
        .clock(clock),
        .write(ours_0 || sweep_active),
        .write_address(sweep_active ? sweep_index[1:0] : heard_lane_0),
        .write_data(sweep_active ? 12'd0 : (arrived_0_data_0 + {7'd0, heard_blocks_0})),
        .address_0(heard_lane_0),
        .address_1(lane),
        .data_0(arrived_0_data_0),
        .data_1(arrived_0_data_1)
    );

    crosslane_ram_arrived left (
        .clock(clock),
        .write(leave || sweep_active),
        .write_address(sweep_active ? sweep_index[1:0] : leaving_lane),
        .write_data(sweep_active ? 12'd4078 : (left_data_0 + {7'd0, leaving_blocks})),
        .address_0(leaving_lane),
        .address_1(lane),
        .data_0(left_data_0),
        .data_1(left_data_1)
    );

    assign all_groups = arrived_0_data_1;

    always @(posedge clock) begin
        blocks <= total_in - total_out;
        heard_port_0 <= reports_port_0;
        heard_lane_0 <= reports_lane_0;
        heard_blocks_0 <= reports_blocks_0;
        ours_0 <= reports_port_0 == port;
        total_in <= all_groups;
        total_out <= left_data_1;
    end

    wire unused = &{1'b0, sweep_index[12:2], sweep_advertise, heard_port_0};
endmodule

// A memory with one write port. It does not reset. With a single entry, addresses are ignored.
module crosslane_ram_arrived (
    input wire clock,
    // A bit for each field to write.
    input wire write,
    // The entry to write.
    input wire [1:0] write_address,
    // Its new value.
    input wire [11:0] write_data,
    // The entry to read, for each read port.
    input wire [1:0] address_0,
    input wire [1:0] address_1,
    // What was read.
    output wire [11:0] data_0,
    output wire [11:0] data_1
);
    reg [11:0] entries [0:3];
    always @(posedge clock) if (write) entries[write_address] <= write_data;
    assign data_0 = entries[address_0];
    assign data_1 = entries[address_1];
endmodule

// An output's credit counters, modulo 4096. A lane is open if it could send the largest packet.
//
// That takes one comparison a lane, and keeps small packets from starving large ones.
module crosslane_credits (
    input wire clock,
    // The cycle after reset. Limits count from then on, as a neighbour may be ready first.
    input wire restart,
    // The rest of reset.
    input wire clear,
    // The control pins.
    input wire [31:0] message,
    // At m+2: a packet is charged.
    input wire charge,
    // From m: its lane.
    input wire [1:0] lane,
    // At m+2: its credit.
    input wire [4:0] blocks,
    // A bit for each open lane. A charge shows at m+4, and a message after four cycles.
    output reg [3:0] open,
    // A bit for each lane that its latest packet closed.
    output reg [3:0] exhausted
);
    reg [19:0] heard;
    reg [3:0] told_lanes;
    reg [11:0] told_limit;
    reg [11:0] limits_0;
    reg [11:0] limits_1;
    reg [11:0] limits_2;
    reg [11:0] limits_3;
    // For each lane, the blocks sent plus one largest packet.
    reg [11:0] needs_0;
    reg [11:0] needs_1;
    reg [11:0] needs_2;
    reg [11:0] needs_3;
    wire [11:0] margins_0;
    wire [11:0] margins_1;
    wire [11:0] margins_2;
    wire [11:0] margins_3;
    wire [3:0] covered;
    wire charged_late;

    crosslane_delay_load charged (
        .clock(clock),
        .early(charge),
        .late(charged_late)
    );

    assign margins_0 = limits_0 - needs_0;
    assign margins_1 = limits_1 - needs_1;
    assign margins_2 = limits_2 - needs_2;
    assign margins_3 = limits_3 - needs_3;
    assign covered = {!margins_3[11], !margins_2[11], !margins_1[11], !margins_0[11]};

    always @(posedge clock) begin
        open <= covered;
        if (clear) exhausted <= 4'd0;
        else if (charged_late) exhausted <= (exhausted & ~(4'd1 << lane)) | (~open & (4'd1 <<
            lane));
        heard <= message[19:0];
        if (!restart && (heard[19:16] == 4'd1)) told_lanes <= 4'd1 << heard[15:12];
        else told_lanes <= 4'd0;
        told_limit <= heard[11:0];
        if (restart) limits_0 <= 12'd0;
        else if (told_lanes[0]) limits_0 <= told_limit;
        if (restart) limits_1 <= 12'd0;
        else if (told_lanes[1]) limits_1 <= told_limit;
        if (restart) limits_2 <= 12'd0;
        else if (told_lanes[2]) limits_2 <= told_limit;
        if (restart) limits_3 <= 12'd0;
        else if (told_lanes[3]) limits_3 <= told_limit;
        if (clear) needs_0 <= 12'd18;
        else if (charge && (lane == 2'd0)) needs_0 <= needs_0 + {7'd0, blocks};
        if (clear) needs_1 <= 12'd18;
        else if (charge && (lane == 2'd1)) needs_1 <= needs_1 + {7'd0, blocks};
        if (clear) needs_2 <= 12'd18;
        else if (charge && (lane == 2'd2)) needs_2 <= needs_2 + {7'd0, blocks};
        if (clear) needs_3 <= 12'd18;
        else if (charge && (lane == 2'd3)) needs_3 <= needs_3 + {7'd0, blocks};
    end

    wire unused = &{1'b0, message[31:20], margins_0[10:0], margins_1[10:0], margins_2[10:0],
        margins_3[10:0]};
endmodule

// Gives each output the words of one input, and news of the next. Combinational.
//
// Gating and ORing takes fewer LUTs than a tree of multiplexers, and spreads the selects' load.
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
    input wire words_in_valid_4,
    input wire words_in_last_4,
    input wire words_in_bad_4,
    input wire [63:0] words_in_data_4,
    input wire words_in_valid_5,
    input wire words_in_last_5,
    input wire words_in_bad_5,
    input wire [63:0] words_in_data_5,
    input wire words_in_valid_6,
    input wire words_in_last_6,
    input wire words_in_bad_6,
    input wire [63:0] words_in_data_6,
    input wire words_in_valid_7,
    input wire words_in_last_7,
    input wire words_in_bad_7,
    input wire [63:0] words_in_data_7,
    // Each input's matched packet.
    input wire [7:0] tickets_in_span_0,
    input wire [4:0] tickets_in_blocks_0,
    input wire tickets_in_markable_0,
    input wire [7:0] tickets_in_span_1,
    input wire [4:0] tickets_in_blocks_1,
    input wire tickets_in_markable_1,
    input wire [7:0] tickets_in_span_2,
    input wire [4:0] tickets_in_blocks_2,
    input wire tickets_in_markable_2,
    input wire [7:0] tickets_in_span_3,
    input wire [4:0] tickets_in_blocks_3,
    input wire tickets_in_markable_3,
    input wire [7:0] tickets_in_span_4,
    input wire [4:0] tickets_in_blocks_4,
    input wire tickets_in_markable_4,
    input wire [7:0] tickets_in_span_5,
    input wire [4:0] tickets_in_blocks_5,
    input wire tickets_in_markable_5,
    input wire [7:0] tickets_in_span_6,
    input wire [4:0] tickets_in_blocks_6,
    input wire tickets_in_markable_6,
    input wire [7:0] tickets_in_span_7,
    input wire [4:0] tickets_in_blocks_7,
    input wire tickets_in_markable_7,
    // Each input has just started that packet.
    input wire started_in_0,
    input wire started_in_1,
    input wire started_in_2,
    input wire started_in_3,
    input wire started_in_4,
    input wire started_in_5,
    input wire started_in_6,
    input wire started_in_7,
    // For each output, a bit for the input that is sending to it, if any.
    input wire [7:0] sources_0,
    input wire [7:0] sources_1,
    input wire [7:0] sources_2,
    input wire [7:0] sources_3,
    input wire [7:0] sources_4,
    input wire [7:0] sources_5,
    input wire [7:0] sources_6,
    input wire [7:0] sources_7,
    // The same, for the data alone.
    input wire [7:0] data_sources_0,
    input wire [7:0] data_sources_1,
    input wire [7:0] data_sources_2,
    input wire [7:0] data_sources_3,
    input wire [7:0] data_sources_4,
    input wire [7:0] data_sources_5,
    input wire [7:0] data_sources_6,
    input wire [7:0] data_sources_7,
    // For each output, a bit for the input of its latest match.
    input wire [7:0] booked_0,
    input wire [7:0] booked_1,
    input wire [7:0] booked_2,
    input wire [7:0] booked_3,
    input wire [7:0] booked_4,
    input wire [7:0] booked_5,
    input wire [7:0] booked_6,
    input wire [7:0] booked_7,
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
    output wire words_out_valid_4,
    output wire words_out_last_4,
    output wire words_out_bad_4,
    output wire [63:0] words_out_data_4,
    output wire words_out_valid_5,
    output wire words_out_last_5,
    output wire words_out_bad_5,
    output wire [63:0] words_out_data_5,
    output wire words_out_valid_6,
    output wire words_out_last_6,
    output wire words_out_bad_6,
    output wire [63:0] words_out_data_6,
    output wire words_out_valid_7,
    output wire words_out_last_7,
    output wire words_out_bad_7,
    output wire [63:0] words_out_data_7,
    // For each output, its booked input's packet.
    output wire [7:0] tickets_out_span_0,
    output wire [4:0] tickets_out_blocks_0,
    output wire tickets_out_markable_0,
    output wire [7:0] tickets_out_span_1,
    output wire [4:0] tickets_out_blocks_1,
    output wire tickets_out_markable_1,
    output wire [7:0] tickets_out_span_2,
    output wire [4:0] tickets_out_blocks_2,
    output wire tickets_out_markable_2,
    output wire [7:0] tickets_out_span_3,
    output wire [4:0] tickets_out_blocks_3,
    output wire tickets_out_markable_3,
    output wire [7:0] tickets_out_span_4,
    output wire [4:0] tickets_out_blocks_4,
    output wire tickets_out_markable_4,
    output wire [7:0] tickets_out_span_5,
    output wire [4:0] tickets_out_blocks_5,
    output wire tickets_out_markable_5,
    output wire [7:0] tickets_out_span_6,
    output wire [4:0] tickets_out_blocks_6,
    output wire tickets_out_markable_6,
    output wire [7:0] tickets_out_span_7,
    output wire [4:0] tickets_out_blocks_7,
    output wire tickets_out_markable_7,
    // For each output, its booked input has just started.
    output wire started_out_0,
    output wire started_out_1,
    output wire started_out_2,
    output wire started_out_3,
    output wire started_out_4,
    output wire started_out_5,
    output wire started_out_6,
    output wire started_out_7
);
    wire [2:0] framing_selected_0;
    wire [2:0] framing_selected_1;
    wire [2:0] framing_selected_2;
    wire [2:0] framing_selected_3;
    wire [2:0] framing_selected_4;
    wire [2:0] framing_selected_5;
    wire [2:0] framing_selected_6;
    wire [2:0] framing_selected_7;
    wire [7:0] spans_selected_0;
    wire [7:0] spans_selected_1;
    wire [7:0] spans_selected_2;
    wire [7:0] spans_selected_3;
    wire [7:0] spans_selected_4;
    wire [7:0] spans_selected_5;
    wire [7:0] spans_selected_6;
    wire [7:0] spans_selected_7;
    wire [4:0] blocks_selected_0;
    wire [4:0] blocks_selected_1;
    wire [4:0] blocks_selected_2;
    wire [4:0] blocks_selected_3;
    wire [4:0] blocks_selected_4;
    wire [4:0] blocks_selected_5;
    wire [4:0] blocks_selected_6;
    wire [4:0] blocks_selected_7;
    wire [1:0] flags_selected_0;
    wire [1:0] flags_selected_1;
    wire [1:0] flags_selected_2;
    wire [1:0] flags_selected_3;
    wire [1:0] flags_selected_4;
    wire [1:0] flags_selected_5;
    wire [1:0] flags_selected_6;
    wire [1:0] flags_selected_7;

    crosslane_lookup framing (
        .values_0({words_in_bad_0, words_in_last_0, words_in_valid_0}),
        .values_1({words_in_bad_1, words_in_last_1, words_in_valid_1}),
        .values_2({words_in_bad_2, words_in_last_2, words_in_valid_2}),
        .values_3({words_in_bad_3, words_in_last_3, words_in_valid_3}),
        .values_4({words_in_bad_4, words_in_last_4, words_in_valid_4}),
        .values_5({words_in_bad_5, words_in_last_5, words_in_valid_5}),
        .values_6({words_in_bad_6, words_in_last_6, words_in_valid_6}),
        .values_7({words_in_bad_7, words_in_last_7, words_in_valid_7}),
        .selects_0(sources_0),
        .selects_1(sources_1),
        .selects_2(sources_2),
        .selects_3(sources_3),
        .selects_4(sources_4),
        .selects_5(sources_5),
        .selects_6(sources_6),
        .selects_7(sources_7),
        .selected_0(framing_selected_0),
        .selected_1(framing_selected_1),
        .selected_2(framing_selected_2),
        .selected_3(framing_selected_3),
        .selected_4(framing_selected_4),
        .selected_5(framing_selected_5),
        .selected_6(framing_selected_6),
        .selected_7(framing_selected_7)
    );

    crosslane_lookup_spans spans (
        .values_0(tickets_in_span_0),
        .values_1(tickets_in_span_1),
        .values_2(tickets_in_span_2),
        .values_3(tickets_in_span_3),
        .values_4(tickets_in_span_4),
        .values_5(tickets_in_span_5),
        .values_6(tickets_in_span_6),
        .values_7(tickets_in_span_7),
        .selects_0(booked_0),
        .selects_1(booked_1),
        .selects_2(booked_2),
        .selects_3(booked_3),
        .selects_4(booked_4),
        .selects_5(booked_5),
        .selects_6(booked_6),
        .selects_7(booked_7),
        .selected_0(spans_selected_0),
        .selected_1(spans_selected_1),
        .selected_2(spans_selected_2),
        .selected_3(spans_selected_3),
        .selected_4(spans_selected_4),
        .selected_5(spans_selected_5),
        .selected_6(spans_selected_6),
        .selected_7(spans_selected_7)
    );

    crosslane_lookup_blocks blocks (
        .values_0(tickets_in_blocks_0),
        .values_1(tickets_in_blocks_1),
        .values_2(tickets_in_blocks_2),
        .values_3(tickets_in_blocks_3),
        .values_4(tickets_in_blocks_4),
        .values_5(tickets_in_blocks_5),
        .values_6(tickets_in_blocks_6),
        .values_7(tickets_in_blocks_7),
        .selects_0(booked_0),
        .selects_1(booked_1),
        .selects_2(booked_2),
        .selects_3(booked_3),
        .selects_4(booked_4),
        .selects_5(booked_5),
        .selects_6(booked_6),
        .selects_7(booked_7),
        .selected_0(blocks_selected_0),
        .selected_1(blocks_selected_1),
        .selected_2(blocks_selected_2),
        .selected_3(blocks_selected_3),
        .selected_4(blocks_selected_4),
        .selected_5(blocks_selected_5),
        .selected_6(blocks_selected_6),
        .selected_7(blocks_selected_7)
    );

    crosslane_lookup_lane_of flags (
        .values_0({tickets_in_markable_0, started_in_0}),
        .values_1({tickets_in_markable_1, started_in_1}),
        .values_2({tickets_in_markable_2, started_in_2}),
        .values_3({tickets_in_markable_3, started_in_3}),
        .values_4({tickets_in_markable_4, started_in_4}),
        .values_5({tickets_in_markable_5, started_in_5}),
        .values_6({tickets_in_markable_6, started_in_6}),
        .values_7({tickets_in_markable_7, started_in_7}),
        .selects_0(booked_0),
        .selects_1(booked_1),
        .selects_2(booked_2),
        .selects_3(booked_3),
        .selects_4(booked_4),
        .selects_5(booked_5),
        .selects_6(booked_6),
        .selects_7(booked_7),
        .selected_0(flags_selected_0),
        .selected_1(flags_selected_1),
        .selected_2(flags_selected_2),
        .selected_3(flags_selected_3),
        .selected_4(flags_selected_4),
        .selected_5(flags_selected_5),
        .selected_6(flags_selected_6),
        .selected_7(flags_selected_7)
    );

    assign words_out_valid_0 = framing_selected_0[0];
    assign words_out_last_0 = framing_selected_0[1];
    assign words_out_bad_0 = framing_selected_0[2];
    assign words_out_data_0 = (data_sources_0[0] ? words_in_data_0 : 64'd0) | (data_sources_0[1] ?
        words_in_data_1 : 64'd0) | (data_sources_0[2] ? words_in_data_2 : 64'd0) |
        (data_sources_0[3] ? words_in_data_3 : 64'd0) | (data_sources_0[4] ? words_in_data_4 :
        64'd0) | (data_sources_0[5] ? words_in_data_5 : 64'd0) | (data_sources_0[6] ?
        words_in_data_6 : 64'd0) | (data_sources_0[7] ? words_in_data_7 : 64'd0);
    assign words_out_valid_1 = framing_selected_1[0];
    assign words_out_last_1 = framing_selected_1[1];
    assign words_out_bad_1 = framing_selected_1[2];
    assign words_out_data_1 = (data_sources_1[0] ? words_in_data_0 : 64'd0) | (data_sources_1[1] ?
        words_in_data_1 : 64'd0) | (data_sources_1[2] ? words_in_data_2 : 64'd0) |
        (data_sources_1[3] ? words_in_data_3 : 64'd0) | (data_sources_1[4] ? words_in_data_4 :
        64'd0) | (data_sources_1[5] ? words_in_data_5 : 64'd0) | (data_sources_1[6] ?
        words_in_data_6 : 64'd0) | (data_sources_1[7] ? words_in_data_7 : 64'd0);
    assign words_out_valid_2 = framing_selected_2[0];
    assign words_out_last_2 = framing_selected_2[1];
    assign words_out_bad_2 = framing_selected_2[2];
    assign words_out_data_2 = (data_sources_2[0] ? words_in_data_0 : 64'd0) | (data_sources_2[1] ?
        words_in_data_1 : 64'd0) | (data_sources_2[2] ? words_in_data_2 : 64'd0) |
        (data_sources_2[3] ? words_in_data_3 : 64'd0) | (data_sources_2[4] ? words_in_data_4 :
        64'd0) | (data_sources_2[5] ? words_in_data_5 : 64'd0) | (data_sources_2[6] ?
        words_in_data_6 : 64'd0) | (data_sources_2[7] ? words_in_data_7 : 64'd0);
    assign words_out_valid_3 = framing_selected_3[0];
    assign words_out_last_3 = framing_selected_3[1];
    assign words_out_bad_3 = framing_selected_3[2];
    assign words_out_data_3 = (data_sources_3[0] ? words_in_data_0 : 64'd0) | (data_sources_3[1] ?
        words_in_data_1 : 64'd0) | (data_sources_3[2] ? words_in_data_2 : 64'd0) |
        (data_sources_3[3] ? words_in_data_3 : 64'd0) | (data_sources_3[4] ? words_in_data_4 :
        64'd0) | (data_sources_3[5] ? words_in_data_5 : 64'd0) | (data_sources_3[6] ?
        words_in_data_6 : 64'd0) | (data_sources_3[7] ? words_in_data_7 : 64'd0);
    assign words_out_valid_4 = framing_selected_4[0];
    assign words_out_last_4 = framing_selected_4[1];
    assign words_out_bad_4 = framing_selected_4[2];
    assign words_out_data_4 = (data_sources_4[0] ? words_in_data_0 : 64'd0) | (data_sources_4[1] ?
        words_in_data_1 : 64'd0) | (data_sources_4[2] ? words_in_data_2 : 64'd0) |
        (data_sources_4[3] ? words_in_data_3 : 64'd0) | (data_sources_4[4] ? words_in_data_4 :
        64'd0) | (data_sources_4[5] ? words_in_data_5 : 64'd0) | (data_sources_4[6] ?
        words_in_data_6 : 64'd0) | (data_sources_4[7] ? words_in_data_7 : 64'd0);
    assign words_out_valid_5 = framing_selected_5[0];
    assign words_out_last_5 = framing_selected_5[1];
    assign words_out_bad_5 = framing_selected_5[2];
    assign words_out_data_5 = (data_sources_5[0] ? words_in_data_0 : 64'd0) | (data_sources_5[1] ?
        words_in_data_1 : 64'd0) | (data_sources_5[2] ? words_in_data_2 : 64'd0) |
        (data_sources_5[3] ? words_in_data_3 : 64'd0) | (data_sources_5[4] ? words_in_data_4 :
        64'd0) | (data_sources_5[5] ? words_in_data_5 : 64'd0) | (data_sources_5[6] ?
        words_in_data_6 : 64'd0) | (data_sources_5[7] ? words_in_data_7 : 64'd0);
    assign words_out_valid_6 = framing_selected_6[0];
    assign words_out_last_6 = framing_selected_6[1];
    assign words_out_bad_6 = framing_selected_6[2];
    assign words_out_data_6 = (data_sources_6[0] ? words_in_data_0 : 64'd0) | (data_sources_6[1] ?
        words_in_data_1 : 64'd0) | (data_sources_6[2] ? words_in_data_2 : 64'd0) |
        (data_sources_6[3] ? words_in_data_3 : 64'd0) | (data_sources_6[4] ? words_in_data_4 :
        64'd0) | (data_sources_6[5] ? words_in_data_5 : 64'd0) | (data_sources_6[6] ?
        words_in_data_6 : 64'd0) | (data_sources_6[7] ? words_in_data_7 : 64'd0);
    assign words_out_valid_7 = framing_selected_7[0];
    assign words_out_last_7 = framing_selected_7[1];
    assign words_out_bad_7 = framing_selected_7[2];
    assign words_out_data_7 = (data_sources_7[0] ? words_in_data_0 : 64'd0) | (data_sources_7[1] ?
        words_in_data_1 : 64'd0) | (data_sources_7[2] ? words_in_data_2 : 64'd0) |
        (data_sources_7[3] ? words_in_data_3 : 64'd0) | (data_sources_7[4] ? words_in_data_4 :
        64'd0) | (data_sources_7[5] ? words_in_data_5 : 64'd0) | (data_sources_7[6] ?
        words_in_data_6 : 64'd0) | (data_sources_7[7] ? words_in_data_7 : 64'd0);
    assign tickets_out_span_0 = spans_selected_0;
    assign tickets_out_blocks_0 = blocks_selected_0;
    assign tickets_out_markable_0 = flags_selected_0[1];
    assign tickets_out_span_1 = spans_selected_1;
    assign tickets_out_blocks_1 = blocks_selected_1;
    assign tickets_out_markable_1 = flags_selected_1[1];
    assign tickets_out_span_2 = spans_selected_2;
    assign tickets_out_blocks_2 = blocks_selected_2;
    assign tickets_out_markable_2 = flags_selected_2[1];
    assign tickets_out_span_3 = spans_selected_3;
    assign tickets_out_blocks_3 = blocks_selected_3;
    assign tickets_out_markable_3 = flags_selected_3[1];
    assign tickets_out_span_4 = spans_selected_4;
    assign tickets_out_blocks_4 = blocks_selected_4;
    assign tickets_out_markable_4 = flags_selected_4[1];
    assign tickets_out_span_5 = spans_selected_5;
    assign tickets_out_blocks_5 = blocks_selected_5;
    assign tickets_out_markable_5 = flags_selected_5[1];
    assign tickets_out_span_6 = spans_selected_6;
    assign tickets_out_blocks_6 = blocks_selected_6;
    assign tickets_out_markable_6 = flags_selected_6[1];
    assign tickets_out_span_7 = spans_selected_7;
    assign tickets_out_blocks_7 = blocks_selected_7;
    assign tickets_out_markable_7 = flags_selected_7[1];
    assign started_out_0 = flags_selected_0[0];
    assign started_out_1 = flags_selected_1[0];
    assign started_out_2 = flags_selected_2[0];
    assign started_out_3 = flags_selected_3[0];
    assign started_out_4 = flags_selected_4[0];
    assign started_out_5 = flags_selected_5[0];
    assign started_out_6 = flags_selected_6[0];
    assign started_out_7 = flags_selected_7[0];
endmodule

// For each taker, the one of several narrow values that its bit selects, or zero. Combinational.
//
// Its gates are grouped by bit of the result, so that a simulator needs one operation for each bit
// instead of one for each value.
module crosslane_lookup_blocks (
    // The values.
    input wire [4:0] values_0,
    input wire [4:0] values_1,
    input wire [4:0] values_2,
    input wire [4:0] values_3,
    input wire [4:0] values_4,
    input wire [4:0] values_5,
    input wire [4:0] values_6,
    input wire [4:0] values_7,
    // For each taker, a bit for each value; at most one is set.
    input wire [7:0] selects_0,
    input wire [7:0] selects_1,
    input wire [7:0] selects_2,
    input wire [7:0] selects_3,
    input wire [7:0] selects_4,
    input wire [7:0] selects_5,
    input wire [7:0] selects_6,
    input wire [7:0] selects_7,
    // What each taker gets.
    output wire [4:0] selected_0,
    output wire [4:0] selected_1,
    output wire [4:0] selected_2,
    output wire [4:0] selected_3,
    output wire [4:0] selected_4,
    output wire [4:0] selected_5,
    output wire [4:0] selected_6,
    output wire [4:0] selected_7
);
    // For each bit, the values that have it set.
    wire [7:0] planes_0;
    wire [7:0] planes_1;
    wire [7:0] planes_2;
    wire [7:0] planes_3;
    wire [7:0] planes_4;

    assign selected_0 = {(|(selects_0 & planes_4)), (|(selects_0 & planes_3)), (|(selects_0 &
        planes_2)), (|(selects_0 & planes_1)), (|(selects_0 & planes_0))};
    assign selected_1 = {(|(selects_1 & planes_4)), (|(selects_1 & planes_3)), (|(selects_1 &
        planes_2)), (|(selects_1 & planes_1)), (|(selects_1 & planes_0))};
    assign selected_2 = {(|(selects_2 & planes_4)), (|(selects_2 & planes_3)), (|(selects_2 &
        planes_2)), (|(selects_2 & planes_1)), (|(selects_2 & planes_0))};
    assign selected_3 = {(|(selects_3 & planes_4)), (|(selects_3 & planes_3)), (|(selects_3 &
        planes_2)), (|(selects_3 & planes_1)), (|(selects_3 & planes_0))};
    assign selected_4 = {(|(selects_4 & planes_4)), (|(selects_4 & planes_3)), (|(selects_4 &
        planes_2)), (|(selects_4 & planes_1)), (|(selects_4 & planes_0))};
    assign selected_5 = {(|(selects_5 & planes_4)), (|(selects_5 & planes_3)), (|(selects_5 &
        planes_2)), (|(selects_5 & planes_1)), (|(selects_5 & planes_0))};
    assign selected_6 = {(|(selects_6 & planes_4)), (|(selects_6 & planes_3)), (|(selects_6 &
        planes_2)), (|(selects_6 & planes_1)), (|(selects_6 & planes_0))};
    assign selected_7 = {(|(selects_7 & planes_4)), (|(selects_7 & planes_3)), (|(selects_7 &
        planes_2)), (|(selects_7 & planes_1)), (|(selects_7 & planes_0))};
    assign planes_0 = {values_7[0], values_6[0], values_5[0], values_4[0], values_3[0], values_2[0],
        values_1[0], values_0[0]};
    assign planes_1 = {values_7[1], values_6[1], values_5[1], values_4[1], values_3[1], values_2[1],
        values_1[1], values_0[1]};
    assign planes_2 = {values_7[2], values_6[2], values_5[2], values_4[2], values_3[2], values_2[2],
        values_1[2], values_0[2]};
    assign planes_3 = {values_7[3], values_6[3], values_5[3], values_4[3], values_3[3], values_2[3],
        values_1[3], values_0[3]};
    assign planes_4 = {values_7[4], values_6[4], values_5[4], values_4[4], values_3[4], values_2[4],
        values_1[4], values_0[4]};
endmodule

// For each taker, the one of several narrow values that its bit selects, or zero. Combinational.
//
// Its gates are grouped by bit of the result, so that a simulator needs one operation for each bit
// instead of one for each value.
module crosslane_lookup_spans (
    // The values.
    input wire [7:0] values_0,
    input wire [7:0] values_1,
    input wire [7:0] values_2,
    input wire [7:0] values_3,
    input wire [7:0] values_4,
    input wire [7:0] values_5,
    input wire [7:0] values_6,
    input wire [7:0] values_7,
    // For each taker, a bit for each value; at most one is set.
    input wire [7:0] selects_0,
    input wire [7:0] selects_1,
    input wire [7:0] selects_2,
    input wire [7:0] selects_3,
    input wire [7:0] selects_4,
    input wire [7:0] selects_5,
    input wire [7:0] selects_6,
    input wire [7:0] selects_7,
    // What each taker gets.
    output wire [7:0] selected_0,
    output wire [7:0] selected_1,
    output wire [7:0] selected_2,
    output wire [7:0] selected_3,
    output wire [7:0] selected_4,
    output wire [7:0] selected_5,
    output wire [7:0] selected_6,
    output wire [7:0] selected_7
);
    // For each bit, the values that have it set.
    wire [7:0] planes_0;
    wire [7:0] planes_1;
    wire [7:0] planes_2;
    wire [7:0] planes_3;
    wire [7:0] planes_4;
    wire [7:0] planes_5;
    wire [7:0] planes_6;
    wire [7:0] planes_7;

    assign selected_0 = {(|(selects_0 & planes_7)), (|(selects_0 & planes_6)), (|(selects_0 &
        planes_5)), (|(selects_0 & planes_4)), (|(selects_0 & planes_3)), (|(selects_0 & planes_2)),
        (|(selects_0 & planes_1)), (|(selects_0 & planes_0))};
    assign selected_1 = {(|(selects_1 & planes_7)), (|(selects_1 & planes_6)), (|(selects_1 &
        planes_5)), (|(selects_1 & planes_4)), (|(selects_1 & planes_3)), (|(selects_1 & planes_2)),
        (|(selects_1 & planes_1)), (|(selects_1 & planes_0))};
    assign selected_2 = {(|(selects_2 & planes_7)), (|(selects_2 & planes_6)), (|(selects_2 &
        planes_5)), (|(selects_2 & planes_4)), (|(selects_2 & planes_3)), (|(selects_2 & planes_2)),
        (|(selects_2 & planes_1)), (|(selects_2 & planes_0))};
    assign selected_3 = {(|(selects_3 & planes_7)), (|(selects_3 & planes_6)), (|(selects_3 &
        planes_5)), (|(selects_3 & planes_4)), (|(selects_3 & planes_3)), (|(selects_3 & planes_2)),
        (|(selects_3 & planes_1)), (|(selects_3 & planes_0))};
    assign selected_4 = {(|(selects_4 & planes_7)), (|(selects_4 & planes_6)), (|(selects_4 &
        planes_5)), (|(selects_4 & planes_4)), (|(selects_4 & planes_3)), (|(selects_4 & planes_2)),
        (|(selects_4 & planes_1)), (|(selects_4 & planes_0))};
    assign selected_5 = {(|(selects_5 & planes_7)), (|(selects_5 & planes_6)), (|(selects_5 &
        planes_5)), (|(selects_5 & planes_4)), (|(selects_5 & planes_3)), (|(selects_5 & planes_2)),
        (|(selects_5 & planes_1)), (|(selects_5 & planes_0))};
    assign selected_6 = {(|(selects_6 & planes_7)), (|(selects_6 & planes_6)), (|(selects_6 &
        planes_5)), (|(selects_6 & planes_4)), (|(selects_6 & planes_3)), (|(selects_6 & planes_2)),
        (|(selects_6 & planes_1)), (|(selects_6 & planes_0))};
    assign selected_7 = {(|(selects_7 & planes_7)), (|(selects_7 & planes_6)), (|(selects_7 &
        planes_5)), (|(selects_7 & planes_4)), (|(selects_7 & planes_3)), (|(selects_7 & planes_2)),
        (|(selects_7 & planes_1)), (|(selects_7 & planes_0))};
    assign planes_0 = {values_7[0], values_6[0], values_5[0], values_4[0], values_3[0], values_2[0],
        values_1[0], values_0[0]};
    assign planes_1 = {values_7[1], values_6[1], values_5[1], values_4[1], values_3[1], values_2[1],
        values_1[1], values_0[1]};
    assign planes_2 = {values_7[2], values_6[2], values_5[2], values_4[2], values_3[2], values_2[2],
        values_1[2], values_0[2]};
    assign planes_3 = {values_7[3], values_6[3], values_5[3], values_4[3], values_3[3], values_2[3],
        values_1[3], values_0[3]};
    assign planes_4 = {values_7[4], values_6[4], values_5[4], values_4[4], values_3[4], values_2[4],
        values_1[4], values_0[4]};
    assign planes_5 = {values_7[5], values_6[5], values_5[5], values_4[5], values_3[5], values_2[5],
        values_1[5], values_0[5]};
    assign planes_6 = {values_7[6], values_6[6], values_5[6], values_4[6], values_3[6], values_2[6],
        values_1[6], values_0[6]};
    assign planes_7 = {values_7[7], values_6[7], values_5[7], values_4[7], values_3[7], values_2[7],
        values_1[7], values_0[7]};
endmodule

// Matches inputs to outputs in rounds, a packet at a time.
//
// A port joins a round if it will be free before the next round's packets could start, and sits out
// the round after a match.
module crosslane_scheduler (
    input wire clock,
    // Reset.
    input wire sweep_active,
    input wire [12:0] sweep_index,
    input wire sweep_advertise,
    // The switch has finished its reset.
    input wire ready,
    // For each input and lane, the outputs that a packet waits for.
    input wire [7:0] requests_0_0,
    input wire [7:0] requests_0_1,
    input wire [7:0] requests_0_2,
    input wire [7:0] requests_0_3,
    input wire [7:0] requests_1_0,
    input wire [7:0] requests_1_1,
    input wire [7:0] requests_1_2,
    input wire [7:0] requests_1_3,
    input wire [7:0] requests_2_0,
    input wire [7:0] requests_2_1,
    input wire [7:0] requests_2_2,
    input wire [7:0] requests_2_3,
    input wire [7:0] requests_3_0,
    input wire [7:0] requests_3_1,
    input wire [7:0] requests_3_2,
    input wire [7:0] requests_3_3,
    input wire [7:0] requests_4_0,
    input wire [7:0] requests_4_1,
    input wire [7:0] requests_4_2,
    input wire [7:0] requests_4_3,
    input wire [7:0] requests_5_0,
    input wire [7:0] requests_5_1,
    input wire [7:0] requests_5_2,
    input wire [7:0] requests_5_3,
    input wire [7:0] requests_6_0,
    input wire [7:0] requests_6_1,
    input wire [7:0] requests_6_2,
    input wire [7:0] requests_6_3,
    input wire [7:0] requests_7_0,
    input wire [7:0] requests_7_1,
    input wire [7:0] requests_7_2,
    input wire [7:0] requests_7_3,
    // For each output, the lanes with credit.
    input wire [3:0] open_0,
    input wire [3:0] open_1,
    input wire [3:0] open_2,
    input wire [3:0] open_3,
    input wire [3:0] open_4,
    input wire [3:0] open_5,
    input wire [3:0] open_6,
    input wire [3:0] open_7,
    // When each input will be free.
    input wire inputs_soon_0,
    input wire [1:0] inputs_delay_0,
    input wire inputs_soon_1,
    input wire [1:0] inputs_delay_1,
    input wire inputs_soon_2,
    input wire [1:0] inputs_delay_2,
    input wire inputs_soon_3,
    input wire [1:0] inputs_delay_3,
    input wire inputs_soon_4,
    input wire [1:0] inputs_delay_4,
    input wire inputs_soon_5,
    input wire [1:0] inputs_delay_5,
    input wire inputs_soon_6,
    input wire [1:0] inputs_delay_6,
    input wire inputs_soon_7,
    input wire [1:0] inputs_delay_7,
    // When each output will be free.
    input wire outputs_soon_0,
    input wire [1:0] outputs_delay_0,
    input wire outputs_soon_1,
    input wire [1:0] outputs_delay_1,
    input wire outputs_soon_2,
    input wire [1:0] outputs_delay_2,
    input wire outputs_soon_3,
    input wire [1:0] outputs_delay_3,
    input wire outputs_soon_4,
    input wire [1:0] outputs_delay_4,
    input wire outputs_soon_5,
    input wire [1:0] outputs_delay_5,
    input wire outputs_soon_6,
    input wire [1:0] outputs_delay_6,
    input wire outputs_soon_7,
    input wire [1:0] outputs_delay_7,
    // High from the first round on.
    output wire running,
    // The first cycle of a round.
    output wire sample,
    // After sample: for each output, the lane that competes in this round.
    output wire [1:0] picked_0,
    output wire [1:0] picked_1,
    output wire [1:0] picked_2,
    output wire [1:0] picked_3,
    output wire [1:0] picked_4,
    output wire [1:0] picked_5,
    output wire [1:0] picked_6,
    output wire [1:0] picked_7,
    // At m: for each input, the output and lane to send to.
    output wire pops_valid_0,
    output wire [2:0] pops_port_0,
    output wire [1:0] pops_lane_0,
    output wire pops_valid_1,
    output wire [2:0] pops_port_1,
    output wire [1:0] pops_lane_1,
    output wire pops_valid_2,
    output wire [2:0] pops_port_2,
    output wire [1:0] pops_lane_2,
    output wire pops_valid_3,
    output wire [2:0] pops_port_3,
    output wire [1:0] pops_lane_3,
    output wire pops_valid_4,
    output wire [2:0] pops_port_4,
    output wire [1:0] pops_lane_4,
    output wire pops_valid_5,
    output wire [2:0] pops_port_5,
    output wire [1:0] pops_lane_5,
    output wire pops_valid_6,
    output wire [2:0] pops_port_6,
    output wire [1:0] pops_lane_6,
    output wire pops_valid_7,
    output wire [2:0] pops_port_7,
    output wire [1:0] pops_lane_7,
    // From m: for each input, the cycles until both ports are free.
    output wire [1:0] delays_0,
    output wire [1:0] delays_1,
    output wire [1:0] delays_2,
    output wire [1:0] delays_3,
    output wire [1:0] delays_4,
    output wire [1:0] delays_5,
    output wire [1:0] delays_6,
    output wire [1:0] delays_7,
    // At m: for each output, the input and lane to take from.
    output wire bookings_valid_0,
    output wire [2:0] bookings_port_0,
    output wire [1:0] bookings_lane_0,
    output wire bookings_valid_1,
    output wire [2:0] bookings_port_1,
    output wire [1:0] bookings_lane_1,
    output wire bookings_valid_2,
    output wire [2:0] bookings_port_2,
    output wire [1:0] bookings_lane_2,
    output wire bookings_valid_3,
    output wire [2:0] bookings_port_3,
    output wire [1:0] bookings_lane_3,
    output wire bookings_valid_4,
    output wire [2:0] bookings_port_4,
    output wire [1:0] bookings_lane_4,
    output wire bookings_valid_5,
    output wire [2:0] bookings_port_5,
    output wire [1:0] bookings_lane_5,
    output wire bookings_valid_6,
    output wire [2:0] bookings_port_6,
    output wire [1:0] bookings_lane_6,
    output wire bookings_valid_7,
    output wire [2:0] bookings_port_7,
    output wire [1:0] bookings_lane_7
);
    // For each output and lane, the inputs that wait for it.
    wire [7:0] waiting_0_0;
    wire [7:0] waiting_0_1;
    wire [7:0] waiting_0_2;
    wire [7:0] waiting_0_3;
    wire [7:0] waiting_1_0;
    wire [7:0] waiting_1_1;
    wire [7:0] waiting_1_2;
    wire [7:0] waiting_1_3;
    wire [7:0] waiting_2_0;
    wire [7:0] waiting_2_1;
    wire [7:0] waiting_2_2;
    wire [7:0] waiting_2_3;
    wire [7:0] waiting_3_0;
    wire [7:0] waiting_3_1;
    wire [7:0] waiting_3_2;
    wire [7:0] waiting_3_3;
    wire [7:0] waiting_4_0;
    wire [7:0] waiting_4_1;
    wire [7:0] waiting_4_2;
    wire [7:0] waiting_4_3;
    wire [7:0] waiting_5_0;
    wire [7:0] waiting_5_1;
    wire [7:0] waiting_5_2;
    wire [7:0] waiting_5_3;
    wire [7:0] waiting_6_0;
    wire [7:0] waiting_6_1;
    wire [7:0] waiting_6_2;
    wire [7:0] waiting_6_3;
    wire [7:0] waiting_7_0;
    wire [7:0] waiting_7_1;
    wire [7:0] waiting_7_2;
    wire [7:0] waiting_7_3;
    wire [7:0] soon;
    wire [7:0] reserving;
    reg [7:0] reserved_inputs;
    wire [3:0] rounds_phase;
    wire rounds_sample;
    wire rounds_commit;
    wire rounds_running;
    wire patrol_arrived;
    wire [1:0] patrol_lane;
    wire [2:0] patrol_inputs_0;
    wire [2:0] patrol_inputs_1;
    wire [2:0] patrol_inputs_2;
    wire [2:0] patrol_inputs_3;
    wire [2:0] patrol_inputs_4;
    wire [2:0] patrol_inputs_5;
    wire [2:0] patrol_inputs_6;
    wire [2:0] patrol_inputs_7;
    wire guards_0_reserved;
    wire guards_1_reserved;
    wire guards_2_reserved;
    wire guards_3_reserved;
    wire guards_4_reserved;
    wire guards_5_reserved;
    wire guards_6_reserved;
    wire guards_7_reserved;
    wire [1:0] pickers_0_lane;
    wire [7:0] pickers_0_contenders;
    wire [1:0] pickers_1_lane;
    wire [7:0] pickers_1_contenders;
    wire [1:0] pickers_2_lane;
    wire [7:0] pickers_2_contenders;
    wire [1:0] pickers_3_lane;
    wire [7:0] pickers_3_contenders;
    wire [1:0] pickers_4_lane;
    wire [7:0] pickers_4_contenders;
    wire [1:0] pickers_5_lane;
    wire [7:0] pickers_5_contenders;
    wire [1:0] pickers_6_lane;
    wire [7:0] pickers_6_contenders;
    wire [1:0] pickers_7_lane;
    wire [7:0] pickers_7_contenders;
    wire [7:0] arbiter_matches_0;
    wire [7:0] arbiter_matches_1;
    wire [7:0] arbiter_matches_2;
    wire [7:0] arbiter_matches_3;
    wire [7:0] arbiter_matches_4;
    wire [7:0] arbiter_matches_5;
    wire [7:0] arbiter_matches_6;
    wire [7:0] arbiter_matches_7;
    wire [7:0] arbiter_matched_inputs;
    wire [7:0] arbiter_matched_outputs;
    wire dispatcher_pops_valid_0;
    wire [2:0] dispatcher_pops_port_0;
    wire [1:0] dispatcher_pops_lane_0;
    wire dispatcher_pops_valid_1;
    wire [2:0] dispatcher_pops_port_1;
    wire [1:0] dispatcher_pops_lane_1;
    wire dispatcher_pops_valid_2;
    wire [2:0] dispatcher_pops_port_2;
    wire [1:0] dispatcher_pops_lane_2;
    wire dispatcher_pops_valid_3;
    wire [2:0] dispatcher_pops_port_3;
    wire [1:0] dispatcher_pops_lane_3;
    wire dispatcher_pops_valid_4;
    wire [2:0] dispatcher_pops_port_4;
    wire [1:0] dispatcher_pops_lane_4;
    wire dispatcher_pops_valid_5;
    wire [2:0] dispatcher_pops_port_5;
    wire [1:0] dispatcher_pops_lane_5;
    wire dispatcher_pops_valid_6;
    wire [2:0] dispatcher_pops_port_6;
    wire [1:0] dispatcher_pops_lane_6;
    wire dispatcher_pops_valid_7;
    wire [2:0] dispatcher_pops_port_7;
    wire [1:0] dispatcher_pops_lane_7;
    wire [1:0] dispatcher_delays_0;
    wire [1:0] dispatcher_delays_1;
    wire [1:0] dispatcher_delays_2;
    wire [1:0] dispatcher_delays_3;
    wire [1:0] dispatcher_delays_4;
    wire [1:0] dispatcher_delays_5;
    wire [1:0] dispatcher_delays_6;
    wire [1:0] dispatcher_delays_7;
    wire dispatcher_bookings_valid_0;
    wire [2:0] dispatcher_bookings_port_0;
    wire [1:0] dispatcher_bookings_lane_0;
    wire dispatcher_bookings_valid_1;
    wire [2:0] dispatcher_bookings_port_1;
    wire [1:0] dispatcher_bookings_lane_1;
    wire dispatcher_bookings_valid_2;
    wire [2:0] dispatcher_bookings_port_2;
    wire [1:0] dispatcher_bookings_lane_2;
    wire dispatcher_bookings_valid_3;
    wire [2:0] dispatcher_bookings_port_3;
    wire [1:0] dispatcher_bookings_lane_3;
    wire dispatcher_bookings_valid_4;
    wire [2:0] dispatcher_bookings_port_4;
    wire [1:0] dispatcher_bookings_lane_4;
    wire dispatcher_bookings_valid_5;
    wire [2:0] dispatcher_bookings_port_5;
    wire [1:0] dispatcher_bookings_lane_5;
    wire dispatcher_bookings_valid_6;
    wire [2:0] dispatcher_bookings_port_6;
    wire [1:0] dispatcher_bookings_lane_6;
    wire dispatcher_bookings_valid_7;
    wire [2:0] dispatcher_bookings_port_7;
    wire [1:0] dispatcher_bookings_lane_7;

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
        .arrived(patrol_arrived),
        .lane(patrol_lane),
        .inputs_0(patrol_inputs_0),
        .inputs_1(patrol_inputs_1),
        .inputs_2(patrol_inputs_2),
        .inputs_3(patrol_inputs_3),
        .inputs_4(patrol_inputs_4),
        .inputs_5(patrol_inputs_5),
        .inputs_6(patrol_inputs_6),
        .inputs_7(patrol_inputs_7)
    );

    crosslane_guard guards_0 (
        .clock(clock),
        .sweep_active(sweep_active),
        .sweep_index(sweep_index),
        .sweep_advertise(sweep_advertise),
        .sample(rounds_sample),
        .visited_valid(patrol_arrived),
        .visited_port(patrol_inputs_0),
        .visited_lane(patrol_lane),
        .requests_0(waiting_0_0),
        .requests_1(waiting_0_1),
        .requests_2(waiting_0_2),
        .requests_3(waiting_0_3),
        .open(open_0),
        .served_valid(dispatcher_bookings_valid_0),
        .served_port(dispatcher_bookings_port_0),
        .served_lane(dispatcher_bookings_lane_0),
        .reserved(guards_0_reserved)
    );

    crosslane_guard guards_1 (
        .clock(clock),
        .sweep_active(sweep_active),
        .sweep_index(sweep_index),
        .sweep_advertise(sweep_advertise),
        .sample(rounds_sample),
        .visited_valid(patrol_arrived),
        .visited_port(patrol_inputs_1),
        .visited_lane(patrol_lane),
        .requests_0(waiting_1_0),
        .requests_1(waiting_1_1),
        .requests_2(waiting_1_2),
        .requests_3(waiting_1_3),
        .open(open_1),
        .served_valid(dispatcher_bookings_valid_1),
        .served_port(dispatcher_bookings_port_1),
        .served_lane(dispatcher_bookings_lane_1),
        .reserved(guards_1_reserved)
    );

    crosslane_guard guards_2 (
        .clock(clock),
        .sweep_active(sweep_active),
        .sweep_index(sweep_index),
        .sweep_advertise(sweep_advertise),
        .sample(rounds_sample),
        .visited_valid(patrol_arrived),
        .visited_port(patrol_inputs_2),
        .visited_lane(patrol_lane),
        .requests_0(waiting_2_0),
        .requests_1(waiting_2_1),
        .requests_2(waiting_2_2),
        .requests_3(waiting_2_3),
        .open(open_2),
        .served_valid(dispatcher_bookings_valid_2),
        .served_port(dispatcher_bookings_port_2),
        .served_lane(dispatcher_bookings_lane_2),
        .reserved(guards_2_reserved)
    );

    crosslane_guard guards_3 (
        .clock(clock),
        .sweep_active(sweep_active),
        .sweep_index(sweep_index),
        .sweep_advertise(sweep_advertise),
        .sample(rounds_sample),
        .visited_valid(patrol_arrived),
        .visited_port(patrol_inputs_3),
        .visited_lane(patrol_lane),
        .requests_0(waiting_3_0),
        .requests_1(waiting_3_1),
        .requests_2(waiting_3_2),
        .requests_3(waiting_3_3),
        .open(open_3),
        .served_valid(dispatcher_bookings_valid_3),
        .served_port(dispatcher_bookings_port_3),
        .served_lane(dispatcher_bookings_lane_3),
        .reserved(guards_3_reserved)
    );

    crosslane_guard guards_4 (
        .clock(clock),
        .sweep_active(sweep_active),
        .sweep_index(sweep_index),
        .sweep_advertise(sweep_advertise),
        .sample(rounds_sample),
        .visited_valid(patrol_arrived),
        .visited_port(patrol_inputs_4),
        .visited_lane(patrol_lane),
        .requests_0(waiting_4_0),
        .requests_1(waiting_4_1),
        .requests_2(waiting_4_2),
        .requests_3(waiting_4_3),
        .open(open_4),
        .served_valid(dispatcher_bookings_valid_4),
        .served_port(dispatcher_bookings_port_4),
        .served_lane(dispatcher_bookings_lane_4),
        .reserved(guards_4_reserved)
    );

    crosslane_guard guards_5 (
        .clock(clock),
        .sweep_active(sweep_active),
        .sweep_index(sweep_index),
        .sweep_advertise(sweep_advertise),
        .sample(rounds_sample),
        .visited_valid(patrol_arrived),
        .visited_port(patrol_inputs_5),
        .visited_lane(patrol_lane),
        .requests_0(waiting_5_0),
        .requests_1(waiting_5_1),
        .requests_2(waiting_5_2),
        .requests_3(waiting_5_3),
        .open(open_5),
        .served_valid(dispatcher_bookings_valid_5),
        .served_port(dispatcher_bookings_port_5),
        .served_lane(dispatcher_bookings_lane_5),
        .reserved(guards_5_reserved)
    );

    crosslane_guard guards_6 (
        .clock(clock),
        .sweep_active(sweep_active),
        .sweep_index(sweep_index),
        .sweep_advertise(sweep_advertise),
        .sample(rounds_sample),
        .visited_valid(patrol_arrived),
        .visited_port(patrol_inputs_6),
        .visited_lane(patrol_lane),
        .requests_0(waiting_6_0),
        .requests_1(waiting_6_1),
        .requests_2(waiting_6_2),
        .requests_3(waiting_6_3),
        .open(open_6),
        .served_valid(dispatcher_bookings_valid_6),
        .served_port(dispatcher_bookings_port_6),
        .served_lane(dispatcher_bookings_lane_6),
        .reserved(guards_6_reserved)
    );

    crosslane_guard guards_7 (
        .clock(clock),
        .sweep_active(sweep_active),
        .sweep_index(sweep_index),
        .sweep_advertise(sweep_advertise),
        .sample(rounds_sample),
        .visited_valid(patrol_arrived),
        .visited_port(patrol_inputs_7),
        .visited_lane(patrol_lane),
        .requests_0(waiting_7_0),
        .requests_1(waiting_7_1),
        .requests_2(waiting_7_2),
        .requests_3(waiting_7_3),
        .open(open_7),
        .served_valid(dispatcher_bookings_valid_7),
        .served_port(dispatcher_bookings_port_7),
        .served_lane(dispatcher_bookings_lane_7),
        .reserved(guards_7_reserved)
    );

    crosslane_lane_picker pickers_0 (
        .clock(clock),
        .clear(sweep_active),
        .sample(rounds_sample),
        .commit(rounds_commit),
        .requests_0(waiting_0_0),
        .requests_1(waiting_0_1),
        .requests_2(waiting_0_2),
        .requests_3(waiting_0_3),
        .open(open_0),
        .matched(arbiter_matched_outputs[0]),
        .soon(outputs_soon_0),
        .joining(soon & ~arbiter_matched_inputs),
        .reserved_inputs(reserved_inputs),
        .reservation_valid(guards_0_reserved),
        .reservation_port(patrol_inputs_0),
        .reservation_lane(patrol_lane),
        .lane(pickers_0_lane),
        .contenders(pickers_0_contenders)
    );

    crosslane_lane_picker pickers_1 (
        .clock(clock),
        .clear(sweep_active),
        .sample(rounds_sample),
        .commit(rounds_commit),
        .requests_0(waiting_1_0),
        .requests_1(waiting_1_1),
        .requests_2(waiting_1_2),
        .requests_3(waiting_1_3),
        .open(open_1),
        .matched(arbiter_matched_outputs[1]),
        .soon(outputs_soon_1),
        .joining(soon & ~arbiter_matched_inputs),
        .reserved_inputs(reserved_inputs),
        .reservation_valid(guards_1_reserved),
        .reservation_port(patrol_inputs_1),
        .reservation_lane(patrol_lane),
        .lane(pickers_1_lane),
        .contenders(pickers_1_contenders)
    );

    crosslane_lane_picker pickers_2 (
        .clock(clock),
        .clear(sweep_active),
        .sample(rounds_sample),
        .commit(rounds_commit),
        .requests_0(waiting_2_0),
        .requests_1(waiting_2_1),
        .requests_2(waiting_2_2),
        .requests_3(waiting_2_3),
        .open(open_2),
        .matched(arbiter_matched_outputs[2]),
        .soon(outputs_soon_2),
        .joining(soon & ~arbiter_matched_inputs),
        .reserved_inputs(reserved_inputs),
        .reservation_valid(guards_2_reserved),
        .reservation_port(patrol_inputs_2),
        .reservation_lane(patrol_lane),
        .lane(pickers_2_lane),
        .contenders(pickers_2_contenders)
    );

    crosslane_lane_picker pickers_3 (
        .clock(clock),
        .clear(sweep_active),
        .sample(rounds_sample),
        .commit(rounds_commit),
        .requests_0(waiting_3_0),
        .requests_1(waiting_3_1),
        .requests_2(waiting_3_2),
        .requests_3(waiting_3_3),
        .open(open_3),
        .matched(arbiter_matched_outputs[3]),
        .soon(outputs_soon_3),
        .joining(soon & ~arbiter_matched_inputs),
        .reserved_inputs(reserved_inputs),
        .reservation_valid(guards_3_reserved),
        .reservation_port(patrol_inputs_3),
        .reservation_lane(patrol_lane),
        .lane(pickers_3_lane),
        .contenders(pickers_3_contenders)
    );

    crosslane_lane_picker pickers_4 (
        .clock(clock),
        .clear(sweep_active),
        .sample(rounds_sample),
        .commit(rounds_commit),
        .requests_0(waiting_4_0),
        .requests_1(waiting_4_1),
        .requests_2(waiting_4_2),
        .requests_3(waiting_4_3),
        .open(open_4),
        .matched(arbiter_matched_outputs[4]),
        .soon(outputs_soon_4),
        .joining(soon & ~arbiter_matched_inputs),
        .reserved_inputs(reserved_inputs),
        .reservation_valid(guards_4_reserved),
        .reservation_port(patrol_inputs_4),
        .reservation_lane(patrol_lane),
        .lane(pickers_4_lane),
        .contenders(pickers_4_contenders)
    );

    crosslane_lane_picker pickers_5 (
        .clock(clock),
        .clear(sweep_active),
        .sample(rounds_sample),
        .commit(rounds_commit),
        .requests_0(waiting_5_0),
        .requests_1(waiting_5_1),
        .requests_2(waiting_5_2),
        .requests_3(waiting_5_3),
        .open(open_5),
        .matched(arbiter_matched_outputs[5]),
        .soon(outputs_soon_5),
        .joining(soon & ~arbiter_matched_inputs),
        .reserved_inputs(reserved_inputs),
        .reservation_valid(guards_5_reserved),
        .reservation_port(patrol_inputs_5),
        .reservation_lane(patrol_lane),
        .lane(pickers_5_lane),
        .contenders(pickers_5_contenders)
    );

    crosslane_lane_picker pickers_6 (
        .clock(clock),
        .clear(sweep_active),
        .sample(rounds_sample),
        .commit(rounds_commit),
        .requests_0(waiting_6_0),
        .requests_1(waiting_6_1),
        .requests_2(waiting_6_2),
        .requests_3(waiting_6_3),
        .open(open_6),
        .matched(arbiter_matched_outputs[6]),
        .soon(outputs_soon_6),
        .joining(soon & ~arbiter_matched_inputs),
        .reserved_inputs(reserved_inputs),
        .reservation_valid(guards_6_reserved),
        .reservation_port(patrol_inputs_6),
        .reservation_lane(patrol_lane),
        .lane(pickers_6_lane),
        .contenders(pickers_6_contenders)
    );

    crosslane_lane_picker pickers_7 (
        .clock(clock),
        .clear(sweep_active),
        .sample(rounds_sample),
        .commit(rounds_commit),
        .requests_0(waiting_7_0),
        .requests_1(waiting_7_1),
        .requests_2(waiting_7_2),
        .requests_3(waiting_7_3),
        .open(open_7),
        .matched(arbiter_matched_outputs[7]),
        .soon(outputs_soon_7),
        .joining(soon & ~arbiter_matched_inputs),
        .reserved_inputs(reserved_inputs),
        .reservation_valid(guards_7_reserved),
        .reservation_port(patrol_inputs_7),
        .reservation_lane(patrol_lane),
        .lane(pickers_7_lane),
        .contenders(pickers_7_contenders)
    );

    crosslane_arbiter arbiter (
        .clock(clock),
        .clear(sweep_active),
        .phase(rounds_phase),
        .requests_0(pickers_0_contenders),
        .requests_1(pickers_1_contenders),
        .requests_2(pickers_2_contenders),
        .requests_3(pickers_3_contenders),
        .requests_4(pickers_4_contenders),
        .requests_5(pickers_5_contenders),
        .requests_6(pickers_6_contenders),
        .requests_7(pickers_7_contenders),
        .lanes_0(pickers_0_lane),
        .lanes_1(pickers_1_lane),
        .lanes_2(pickers_2_lane),
        .lanes_3(pickers_3_lane),
        .lanes_4(pickers_4_lane),
        .lanes_5(pickers_5_lane),
        .lanes_6(pickers_6_lane),
        .lanes_7(pickers_7_lane),
        .matches_0(arbiter_matches_0),
        .matches_1(arbiter_matches_1),
        .matches_2(arbiter_matches_2),
        .matches_3(arbiter_matches_3),
        .matches_4(arbiter_matches_4),
        .matches_5(arbiter_matches_5),
        .matches_6(arbiter_matches_6),
        .matches_7(arbiter_matches_7),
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
        .matches_4(arbiter_matches_4),
        .matches_5(arbiter_matches_5),
        .matches_6(arbiter_matches_6),
        .matches_7(arbiter_matches_7),
        .matched_inputs(arbiter_matched_inputs),
        .matched_outputs(arbiter_matched_outputs),
        .lanes_0(pickers_0_lane),
        .lanes_1(pickers_1_lane),
        .lanes_2(pickers_2_lane),
        .lanes_3(pickers_3_lane),
        .lanes_4(pickers_4_lane),
        .lanes_5(pickers_5_lane),
        .lanes_6(pickers_6_lane),
        .lanes_7(pickers_7_lane),
        .input_delays_0(inputs_delay_0),
        .input_delays_1(inputs_delay_1),
        .input_delays_2(inputs_delay_2),
        .input_delays_3(inputs_delay_3),
        .input_delays_4(inputs_delay_4),
        .input_delays_5(inputs_delay_5),
        .input_delays_6(inputs_delay_6),
        .input_delays_7(inputs_delay_7),
        .output_delays_0(outputs_delay_0),
        .output_delays_1(outputs_delay_1),
        .output_delays_2(outputs_delay_2),
        .output_delays_3(outputs_delay_3),
        .output_delays_4(outputs_delay_4),
        .output_delays_5(outputs_delay_5),
        .output_delays_6(outputs_delay_6),
        .output_delays_7(outputs_delay_7),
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
        .pops_valid_4(dispatcher_pops_valid_4),
        .pops_port_4(dispatcher_pops_port_4),
        .pops_lane_4(dispatcher_pops_lane_4),
        .pops_valid_5(dispatcher_pops_valid_5),
        .pops_port_5(dispatcher_pops_port_5),
        .pops_lane_5(dispatcher_pops_lane_5),
        .pops_valid_6(dispatcher_pops_valid_6),
        .pops_port_6(dispatcher_pops_port_6),
        .pops_lane_6(dispatcher_pops_lane_6),
        .pops_valid_7(dispatcher_pops_valid_7),
        .pops_port_7(dispatcher_pops_port_7),
        .pops_lane_7(dispatcher_pops_lane_7),
        .delays_0(dispatcher_delays_0),
        .delays_1(dispatcher_delays_1),
        .delays_2(dispatcher_delays_2),
        .delays_3(dispatcher_delays_3),
        .delays_4(dispatcher_delays_4),
        .delays_5(dispatcher_delays_5),
        .delays_6(dispatcher_delays_6),
        .delays_7(dispatcher_delays_7),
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
        .bookings_lane_3(dispatcher_bookings_lane_3),
        .bookings_valid_4(dispatcher_bookings_valid_4),
        .bookings_port_4(dispatcher_bookings_port_4),
        .bookings_lane_4(dispatcher_bookings_lane_4),
        .bookings_valid_5(dispatcher_bookings_valid_5),
        .bookings_port_5(dispatcher_bookings_port_5),
        .bookings_lane_5(dispatcher_bookings_lane_5),
        .bookings_valid_6(dispatcher_bookings_valid_6),
        .bookings_port_6(dispatcher_bookings_port_6),
        .bookings_lane_6(dispatcher_bookings_lane_6),
        .bookings_valid_7(dispatcher_bookings_valid_7),
        .bookings_port_7(dispatcher_bookings_port_7),
        .bookings_lane_7(dispatcher_bookings_lane_7)
    );

    assign running = rounds_running;
    assign sample = rounds_sample;
    assign picked_0 = pickers_0_lane;
    assign picked_1 = pickers_1_lane;
    assign picked_2 = pickers_2_lane;
    assign picked_3 = pickers_3_lane;
    assign picked_4 = pickers_4_lane;
    assign picked_5 = pickers_5_lane;
    assign picked_6 = pickers_6_lane;
    assign picked_7 = pickers_7_lane;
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
    assign pops_valid_4 = dispatcher_pops_valid_4;
    assign pops_port_4 = dispatcher_pops_port_4;
    assign pops_lane_4 = dispatcher_pops_lane_4;
    assign pops_valid_5 = dispatcher_pops_valid_5;
    assign pops_port_5 = dispatcher_pops_port_5;
    assign pops_lane_5 = dispatcher_pops_lane_5;
    assign pops_valid_6 = dispatcher_pops_valid_6;
    assign pops_port_6 = dispatcher_pops_port_6;
    assign pops_lane_6 = dispatcher_pops_lane_6;
    assign pops_valid_7 = dispatcher_pops_valid_7;
    assign pops_port_7 = dispatcher_pops_port_7;
    assign pops_lane_7 = dispatcher_pops_lane_7;
    assign delays_0 = dispatcher_delays_0;
    assign delays_1 = dispatcher_delays_1;
    assign delays_2 = dispatcher_delays_2;
    assign delays_3 = dispatcher_delays_3;
    assign delays_4 = dispatcher_delays_4;
    assign delays_5 = dispatcher_delays_5;
    assign delays_6 = dispatcher_delays_6;
    assign delays_7 = dispatcher_delays_7;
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
    assign bookings_valid_4 = dispatcher_bookings_valid_4;
    assign bookings_port_4 = dispatcher_bookings_port_4;
    assign bookings_lane_4 = dispatcher_bookings_lane_4;
    assign bookings_valid_5 = dispatcher_bookings_valid_5;
    assign bookings_port_5 = dispatcher_bookings_port_5;
    assign bookings_lane_5 = dispatcher_bookings_lane_5;
    assign bookings_valid_6 = dispatcher_bookings_valid_6;
    assign bookings_port_6 = dispatcher_bookings_port_6;
    assign bookings_lane_6 = dispatcher_bookings_lane_6;
    assign bookings_valid_7 = dispatcher_bookings_valid_7;
    assign bookings_port_7 = dispatcher_bookings_port_7;
    assign bookings_lane_7 = dispatcher_bookings_lane_7;
    assign waiting_0_0 = {requests_7_0[0], requests_6_0[0], requests_5_0[0], requests_4_0[0],
        requests_3_0[0], requests_2_0[0], requests_1_0[0], requests_0_0[0]};
    assign waiting_0_1 = {requests_7_1[0], requests_6_1[0], requests_5_1[0], requests_4_1[0],
        requests_3_1[0], requests_2_1[0], requests_1_1[0], requests_0_1[0]};
    assign waiting_0_2 = {requests_7_2[0], requests_6_2[0], requests_5_2[0], requests_4_2[0],
        requests_3_2[0], requests_2_2[0], requests_1_2[0], requests_0_2[0]};
    assign waiting_0_3 = {requests_7_3[0], requests_6_3[0], requests_5_3[0], requests_4_3[0],
        requests_3_3[0], requests_2_3[0], requests_1_3[0], requests_0_3[0]};
    assign waiting_1_0 = {requests_7_0[1], requests_6_0[1], requests_5_0[1], requests_4_0[1],
        requests_3_0[1], requests_2_0[1], requests_1_0[1], requests_0_0[1]};
    assign waiting_1_1 = {requests_7_1[1], requests_6_1[1], requests_5_1[1], requests_4_1[1],
        requests_3_1[1], requests_2_1[1], requests_1_1[1], requests_0_1[1]};
    assign waiting_1_2 = {requests_7_2[1], requests_6_2[1], requests_5_2[1], requests_4_2[1],
        requests_3_2[1], requests_2_2[1], requests_1_2[1], requests_0_2[1]};
    assign waiting_1_3 = {requests_7_3[1], requests_6_3[1], requests_5_3[1], requests_4_3[1],
        requests_3_3[1], requests_2_3[1], requests_1_3[1], requests_0_3[1]};
    assign waiting_2_0 = {requests_7_0[2], requests_6_0[2], requests_5_0[2], requests_4_0[2],
        requests_3_0[2], requests_2_0[2], requests_1_0[2], requests_0_0[2]};
    assign waiting_2_1 = {requests_7_1[2], requests_6_1[2], requests_5_1[2], requests_4_1[2],
        requests_3_1[2], requests_2_1[2], requests_1_1[2], requests_0_1[2]};
    assign waiting_2_2 = {requests_7_2[2], requests_6_2[2], requests_5_2[2], requests_4_2[2],
        requests_3_2[2], requests_2_2[2], requests_1_2[2], requests_0_2[2]};
    assign waiting_2_3 = {requests_7_3[2], requests_6_3[2], requests_5_3[2], requests_4_3[2],
        requests_3_3[2], requests_2_3[2], requests_1_3[2], requests_0_3[2]};
    assign waiting_3_0 = {requests_7_0[3], requests_6_0[3], requests_5_0[3], requests_4_0[3],
        requests_3_0[3], requests_2_0[3], requests_1_0[3], requests_0_0[3]};
    assign waiting_3_1 = {requests_7_1[3], requests_6_1[3], requests_5_1[3], requests_4_1[3],
        requests_3_1[3], requests_2_1[3], requests_1_1[3], requests_0_1[3]};
    assign waiting_3_2 = {requests_7_2[3], requests_6_2[3], requests_5_2[3], requests_4_2[3],
        requests_3_2[3], requests_2_2[3], requests_1_2[3], requests_0_2[3]};
    assign waiting_3_3 = {requests_7_3[3], requests_6_3[3], requests_5_3[3], requests_4_3[3],
        requests_3_3[3], requests_2_3[3], requests_1_3[3], requests_0_3[3]};
    assign waiting_4_0 = {requests_7_0[4], requests_6_0[4], requests_5_0[4], requests_4_0[4],
        requests_3_0[4], requests_2_0[4], requests_1_0[4], requests_0_0[4]};
    assign waiting_4_1 = {requests_7_1[4], requests_6_1[4], requests_5_1[4], requests_4_1[4],
        requests_3_1[4], requests_2_1[4], requests_1_1[4], requests_0_1[4]};
    assign waiting_4_2 = {requests_7_2[4], requests_6_2[4], requests_5_2[4], requests_4_2[4],
        requests_3_2[4], requests_2_2[4], requests_1_2[4], requests_0_2[4]};
    assign waiting_4_3 = {requests_7_3[4], requests_6_3[4], requests_5_3[4], requests_4_3[4],
        requests_3_3[4], requests_2_3[4], requests_1_3[4], requests_0_3[4]};
    assign waiting_5_0 = {requests_7_0[5], requests_6_0[5], requests_5_0[5], requests_4_0[5],
        requests_3_0[5], requests_2_0[5], requests_1_0[5], requests_0_0[5]};
    assign waiting_5_1 = {requests_7_1[5], requests_6_1[5], requests_5_1[5], requests_4_1[5],
        requests_3_1[5], requests_2_1[5], requests_1_1[5], requests_0_1[5]};
    assign waiting_5_2 = {requests_7_2[5], requests_6_2[5], requests_5_2[5], requests_4_2[5],
        requests_3_2[5], requests_2_2[5], requests_1_2[5], requests_0_2[5]};
    assign waiting_5_3 = {requests_7_3[5], requests_6_3[5], requests_5_3[5], requests_4_3[5],
        requests_3_3[5], requests_2_3[5], requests_1_3[5], requests_0_3[5]};
    assign waiting_6_0 = {requests_7_0[6], requests_6_0[6], requests_5_0[6], requests_4_0[6],
        requests_3_0[6], requests_2_0[6], requests_1_0[6], requests_0_0[6]};
    assign waiting_6_1 = {requests_7_1[6], requests_6_1[6], requests_5_1[6], requests_4_1[6],
        requests_3_1[6], requests_2_1[6], requests_1_1[6], requests_0_1[6]};
    assign waiting_6_2 = {requests_7_2[6], requests_6_2[6], requests_5_2[6], requests_4_2[6],
        requests_3_2[6], requests_2_2[6], requests_1_2[6], requests_0_2[6]};
    assign waiting_6_3 = {requests_7_3[6], requests_6_3[6], requests_5_3[6], requests_4_3[6],
        requests_3_3[6], requests_2_3[6], requests_1_3[6], requests_0_3[6]};
    assign waiting_7_0 = {requests_7_0[7], requests_6_0[7], requests_5_0[7], requests_4_0[7],
        requests_3_0[7], requests_2_0[7], requests_1_0[7], requests_0_0[7]};
    assign waiting_7_1 = {requests_7_1[7], requests_6_1[7], requests_5_1[7], requests_4_1[7],
        requests_3_1[7], requests_2_1[7], requests_1_1[7], requests_0_1[7]};
    assign waiting_7_2 = {requests_7_2[7], requests_6_2[7], requests_5_2[7], requests_4_2[7],
        requests_3_2[7], requests_2_2[7], requests_1_2[7], requests_0_2[7]};
    assign waiting_7_3 = {requests_7_3[7], requests_6_3[7], requests_5_3[7], requests_4_3[7],
        requests_3_3[7], requests_2_3[7], requests_1_3[7], requests_0_3[7]};
    assign soon = {inputs_soon_7, inputs_soon_6, inputs_soon_5, inputs_soon_4, inputs_soon_3,
        inputs_soon_2, inputs_soon_1, inputs_soon_0};
    assign reserving = (guards_0_reserved ? (8'd1 << patrol_inputs_0) : 8'd0) | (guards_1_reserved ?
        (8'd1 << patrol_inputs_1) : 8'd0) | (guards_2_reserved ? (8'd1 << patrol_inputs_2) : 8'd0) |
        (guards_3_reserved ? (8'd1 << patrol_inputs_3) : 8'd0) | (guards_4_reserved ? (8'd1 <<
        patrol_inputs_4) : 8'd0) | (guards_5_reserved ? (8'd1 << patrol_inputs_5) : 8'd0) |
        (guards_6_reserved ? (8'd1 << patrol_inputs_6) : 8'd0) | (guards_7_reserved ? (8'd1 <<
        patrol_inputs_7) : 8'd0);

    always @(posedge clock) begin
        reserved_inputs <= reserving;
    end
endmodule

// Turns a round's matches into orders for both ports, which hold from m until their next match.
module crosslane_dispatcher (
    input wire clock,
    // The last cycle of a round.
    input wire commit,
    // A bit for each input's output.
    input wire [7:0] matches_0,
    input wire [7:0] matches_1,
    input wire [7:0] matches_2,
    input wire [7:0] matches_3,
    input wire [7:0] matches_4,
    input wire [7:0] matches_5,
    input wire [7:0] matches_6,
    input wire [7:0] matches_7,
    // The inputs that have one.
    input wire [7:0] matched_inputs,
    // The outputs that have an input.
    input wire [7:0] matched_outputs,
    // Each output's lane.
    input wire [1:0] lanes_0,
    input wire [1:0] lanes_1,
    input wire [1:0] lanes_2,
    input wire [1:0] lanes_3,
    input wire [1:0] lanes_4,
    input wire [1:0] lanes_5,
    input wire [1:0] lanes_6,
    input wire [1:0] lanes_7,
    // How long each input would keep a packet waiting.
    input wire [1:0] input_delays_0,
    input wire [1:0] input_delays_1,
    input wire [1:0] input_delays_2,
    input wire [1:0] input_delays_3,
    input wire [1:0] input_delays_4,
    input wire [1:0] input_delays_5,
    input wire [1:0] input_delays_6,
    input wire [1:0] input_delays_7,
    // How long each output would.
    input wire [1:0] output_delays_0,
    input wire [1:0] output_delays_1,
    input wire [1:0] output_delays_2,
    input wire [1:0] output_delays_3,
    input wire [1:0] output_delays_4,
    input wire [1:0] output_delays_5,
    input wire [1:0] output_delays_6,
    input wire [1:0] output_delays_7,
    // For each input, the output and lane to send to.
    output reg pops_valid_0,
    output reg [2:0] pops_port_0,
    output reg [1:0] pops_lane_0,
    output reg pops_valid_1,
    output reg [2:0] pops_port_1,
    output reg [1:0] pops_lane_1,
    output reg pops_valid_2,
    output reg [2:0] pops_port_2,
    output reg [1:0] pops_lane_2,
    output reg pops_valid_3,
    output reg [2:0] pops_port_3,
    output reg [1:0] pops_lane_3,
    output reg pops_valid_4,
    output reg [2:0] pops_port_4,
    output reg [1:0] pops_lane_4,
    output reg pops_valid_5,
    output reg [2:0] pops_port_5,
    output reg [1:0] pops_lane_5,
    output reg pops_valid_6,
    output reg [2:0] pops_port_6,
    output reg [1:0] pops_lane_6,
    output reg pops_valid_7,
    output reg [2:0] pops_port_7,
    output reg [1:0] pops_lane_7,
    // For each input, the cycles until both ports are free.
    output reg [1:0] delays_0,
    output reg [1:0] delays_1,
    output reg [1:0] delays_2,
    output reg [1:0] delays_3,
    output reg [1:0] delays_4,
    output reg [1:0] delays_5,
    output reg [1:0] delays_6,
    output reg [1:0] delays_7,
    // For each output, the input and lane to take from.
    output reg bookings_valid_0,
    output reg [2:0] bookings_port_0,
    output reg [1:0] bookings_lane_0,
    output reg bookings_valid_1,
    output reg [2:0] bookings_port_1,
    output reg [1:0] bookings_lane_1,
    output reg bookings_valid_2,
    output reg [2:0] bookings_port_2,
    output reg [1:0] bookings_lane_2,
    output reg bookings_valid_3,
    output reg [2:0] bookings_port_3,
    output reg [1:0] bookings_lane_3,
    output reg bookings_valid_4,
    output reg [2:0] bookings_port_4,
    output reg [1:0] bookings_lane_4,
    output reg bookings_valid_5,
    output reg [2:0] bookings_port_5,
    output reg [1:0] bookings_lane_5,
    output reg bookings_valid_6,
    output reg [2:0] bookings_port_6,
    output reg [1:0] bookings_lane_6,
    output reg bookings_valid_7,
    output reg [2:0] bookings_port_7,
    output reg [1:0] bookings_lane_7
);
    // For each bit of a port's number, the outputs whose input has it set.
    wire [7:0] input_planes_0;
    wire [7:0] input_planes_1;
    wire [7:0] input_planes_2;
    wire [2:0] input_of_0;
    wire [2:0] input_of_1;
    wire [2:0] input_of_2;
    wire [2:0] input_of_3;
    wire [2:0] input_of_4;
    wire [2:0] input_of_5;
    wire [2:0] input_of_6;
    wire [2:0] input_of_7;
    wire [2:0] output_of_selected_0;
    wire [2:0] output_of_selected_1;
    wire [2:0] output_of_selected_2;
    wire [2:0] output_of_selected_3;
    wire [2:0] output_of_selected_4;
    wire [2:0] output_of_selected_5;
    wire [2:0] output_of_selected_6;
    wire [2:0] output_of_selected_7;
    wire [1:0] lane_of_selected_0;
    wire [1:0] lane_of_selected_1;
    wire [1:0] lane_of_selected_2;
    wire [1:0] lane_of_selected_3;
    wire [1:0] lane_of_selected_4;
    wire [1:0] lane_of_selected_5;
    wire [1:0] lane_of_selected_6;
    wire [1:0] lane_of_selected_7;
    wire [1:0] delay_of_selected_0;
    wire [1:0] delay_of_selected_1;
    wire [1:0] delay_of_selected_2;
    wire [1:0] delay_of_selected_3;
    wire [1:0] delay_of_selected_4;
    wire [1:0] delay_of_selected_5;
    wire [1:0] delay_of_selected_6;
    wire [1:0] delay_of_selected_7;

    crosslane_lookup output_of (
        .values_0(3'd0),
        .values_1(3'd1),
        .values_2(3'd2),
        .values_3(3'd3),
        .values_4(3'd4),
        .values_5(3'd5),
        .values_6(3'd6),
        .values_7(3'd7),
        .selects_0(matches_0),
        .selects_1(matches_1),
        .selects_2(matches_2),
        .selects_3(matches_3),
        .selects_4(matches_4),
        .selects_5(matches_5),
        .selects_6(matches_6),
        .selects_7(matches_7),
        .selected_0(output_of_selected_0),
        .selected_1(output_of_selected_1),
        .selected_2(output_of_selected_2),
        .selected_3(output_of_selected_3),
        .selected_4(output_of_selected_4),
        .selected_5(output_of_selected_5),
        .selected_6(output_of_selected_6),
        .selected_7(output_of_selected_7)
    );

    crosslane_lookup_lane_of lane_of (
        .values_0(lanes_0),
        .values_1(lanes_1),
        .values_2(lanes_2),
        .values_3(lanes_3),
        .values_4(lanes_4),
        .values_5(lanes_5),
        .values_6(lanes_6),
        .values_7(lanes_7),
        .selects_0(matches_0),
        .selects_1(matches_1),
        .selects_2(matches_2),
        .selects_3(matches_3),
        .selects_4(matches_4),
        .selects_5(matches_5),
        .selects_6(matches_6),
        .selects_7(matches_7),
        .selected_0(lane_of_selected_0),
        .selected_1(lane_of_selected_1),
        .selected_2(lane_of_selected_2),
        .selected_3(lane_of_selected_3),
        .selected_4(lane_of_selected_4),
        .selected_5(lane_of_selected_5),
        .selected_6(lane_of_selected_6),
        .selected_7(lane_of_selected_7)
    );

    crosslane_lookup_lane_of delay_of (
        .values_0(output_delays_0),
        .values_1(output_delays_1),
        .values_2(output_delays_2),
        .values_3(output_delays_3),
        .values_4(output_delays_4),
        .values_5(output_delays_5),
        .values_6(output_delays_6),
        .values_7(output_delays_7),
        .selects_0(matches_0),
        .selects_1(matches_1),
        .selects_2(matches_2),
        .selects_3(matches_3),
        .selects_4(matches_4),
        .selects_5(matches_5),
        .selects_6(matches_6),
        .selects_7(matches_7),
        .selected_0(delay_of_selected_0),
        .selected_1(delay_of_selected_1),
        .selected_2(delay_of_selected_2),
        .selected_3(delay_of_selected_3),
        .selected_4(delay_of_selected_4),
        .selected_5(delay_of_selected_5),
        .selected_6(delay_of_selected_6),
        .selected_7(delay_of_selected_7)
    );

    assign input_planes_0 = matches_1 | matches_3 | matches_5 | matches_7;
    assign input_planes_1 = matches_2 | matches_3 | matches_6 | matches_7;
    assign input_planes_2 = matches_4 | matches_5 | matches_6 | matches_7;
    assign input_of_0 = {input_planes_2[0], input_planes_1[0], input_planes_0[0]};
    assign input_of_1 = {input_planes_2[1], input_planes_1[1], input_planes_0[1]};
    assign input_of_2 = {input_planes_2[2], input_planes_1[2], input_planes_0[2]};
    assign input_of_3 = {input_planes_2[3], input_planes_1[3], input_planes_0[3]};
    assign input_of_4 = {input_planes_2[4], input_planes_1[4], input_planes_0[4]};
    assign input_of_5 = {input_planes_2[5], input_planes_1[5], input_planes_0[5]};
    assign input_of_6 = {input_planes_2[6], input_planes_1[6], input_planes_0[6]};
    assign input_of_7 = {input_planes_2[7], input_planes_1[7], input_planes_0[7]};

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
        pops_valid_4 <= commit && matched_inputs[4];
        if (commit && matched_inputs[4]) pops_port_4 <= output_of_selected_4;
        if (commit && matched_inputs[4]) pops_lane_4 <= lane_of_selected_4;
        pops_valid_5 <= commit && matched_inputs[5];
        if (commit && matched_inputs[5]) pops_port_5 <= output_of_selected_5;
        if (commit && matched_inputs[5]) pops_lane_5 <= lane_of_selected_5;
        pops_valid_6 <= commit && matched_inputs[6];
        if (commit && matched_inputs[6]) pops_port_6 <= output_of_selected_6;
        if (commit && matched_inputs[6]) pops_lane_6 <= lane_of_selected_6;
        pops_valid_7 <= commit && matched_inputs[7];
        if (commit && matched_inputs[7]) pops_port_7 <= output_of_selected_7;
        if (commit && matched_inputs[7]) pops_lane_7 <= lane_of_selected_7;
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
        if (commit && matched_inputs[4]) begin
            if (delay_of_selected_4 > input_delays_4) delays_4 <= delay_of_selected_4;
            else delays_4 <= input_delays_4;
        end
        if (commit && matched_inputs[5]) begin
            if (delay_of_selected_5 > input_delays_5) delays_5 <= delay_of_selected_5;
            else delays_5 <= input_delays_5;
        end
        if (commit && matched_inputs[6]) begin
            if (delay_of_selected_6 > input_delays_6) delays_6 <= delay_of_selected_6;
            else delays_6 <= input_delays_6;
        end
        if (commit && matched_inputs[7]) begin
            if (delay_of_selected_7 > input_delays_7) delays_7 <= delay_of_selected_7;
            else delays_7 <= input_delays_7;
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
        bookings_valid_4 <= commit && matched_outputs[4];
        if (commit && matched_outputs[4]) bookings_port_4 <= input_of_4;
        if (commit && matched_outputs[4]) bookings_lane_4 <= lanes_4;
        bookings_valid_5 <= commit && matched_outputs[5];
        if (commit && matched_outputs[5]) bookings_port_5 <= input_of_5;
        if (commit && matched_outputs[5]) bookings_lane_5 <= lanes_5;
        bookings_valid_6 <= commit && matched_outputs[6];
        if (commit && matched_outputs[6]) bookings_port_6 <= input_of_6;
        if (commit && matched_outputs[6]) bookings_lane_6 <= lanes_6;
        bookings_valid_7 <= commit && matched_outputs[7];
        if (commit && matched_outputs[7]) bookings_port_7 <= input_of_7;
        if (commit && matched_outputs[7]) bookings_lane_7 <= lanes_7;
    end
endmodule

// For each taker, the one of several narrow values that its bit selects, or zero. Combinational.
//
// Its gates are grouped by bit of the result, so that a simulator needs one operation for each bit
// instead of one for each value.
module crosslane_lookup_lane_of (
    // The values.
    input wire [1:0] values_0,
    input wire [1:0] values_1,
    input wire [1:0] values_2,
    input wire [1:0] values_3,
    input wire [1:0] values_4,
    input wire [1:0] values_5,
    input wire [1:0] values_6,
    input wire [1:0] values_7,
    // For each taker, a bit for each value; at most one is set.
    input wire [7:0] selects_0,
    input wire [7:0] selects_1,
    input wire [7:0] selects_2,
    input wire [7:0] selects_3,
    input wire [7:0] selects_4,
    input wire [7:0] selects_5,
    input wire [7:0] selects_6,
    input wire [7:0] selects_7,
    // What each taker gets.
    output wire [1:0] selected_0,
    output wire [1:0] selected_1,
    output wire [1:0] selected_2,
    output wire [1:0] selected_3,
    output wire [1:0] selected_4,
    output wire [1:0] selected_5,
    output wire [1:0] selected_6,
    output wire [1:0] selected_7
);
    // For each bit, the values that have it set.
    wire [7:0] planes_0;
    wire [7:0] planes_1;

    assign selected_0 = {(|(selects_0 & planes_1)), (|(selects_0 & planes_0))};
    assign selected_1 = {(|(selects_1 & planes_1)), (|(selects_1 & planes_0))};
    assign selected_2 = {(|(selects_2 & planes_1)), (|(selects_2 & planes_0))};
    assign selected_3 = {(|(selects_3 & planes_1)), (|(selects_3 & planes_0))};
    assign selected_4 = {(|(selects_4 & planes_1)), (|(selects_4 & planes_0))};
    assign selected_5 = {(|(selects_5 & planes_1)), (|(selects_5 & planes_0))};
    assign selected_6 = {(|(selects_6 & planes_1)), (|(selects_6 & planes_0))};
    assign selected_7 = {(|(selects_7 & planes_1)), (|(selects_7 & planes_0))};
    assign planes_0 = {values_7[0], values_6[0], values_5[0], values_4[0], values_3[0], values_2[0],
        values_1[0], values_0[0]};
    assign planes_1 = {values_7[1], values_6[1], values_5[1], values_4[1], values_3[1], values_2[1],
        values_1[1], values_0[1]};
endmodule

// For each taker, the one of several narrow values that its bit selects, or zero. Combinational.
//
// Its gates are grouped by bit of the result, so that a simulator needs one operation for each bit
// instead of one for each value.
module crosslane_lookup (
    // The values.
    input wire [2:0] values_0,
    input wire [2:0] values_1,
    input wire [2:0] values_2,
    input wire [2:0] values_3,
    input wire [2:0] values_4,
    input wire [2:0] values_5,
    input wire [2:0] values_6,
    input wire [2:0] values_7,
    // For each taker, a bit for each value; at most one is set.
    input wire [7:0] selects_0,
    input wire [7:0] selects_1,
    input wire [7:0] selects_2,
    input wire [7:0] selects_3,
    input wire [7:0] selects_4,
    input wire [7:0] selects_5,
    input wire [7:0] selects_6,
    input wire [7:0] selects_7,
    // What each taker gets.
    output wire [2:0] selected_0,
    output wire [2:0] selected_1,
    output wire [2:0] selected_2,
    output wire [2:0] selected_3,
    output wire [2:0] selected_4,
    output wire [2:0] selected_5,
    output wire [2:0] selected_6,
    output wire [2:0] selected_7
);
    // For each bit, the values that have it set.
    wire [7:0] planes_0;
    wire [7:0] planes_1;
    wire [7:0] planes_2;

    assign selected_0 = {(|(selects_0 & planes_2)), (|(selects_0 & planes_1)), (|(selects_0 &
        planes_0))};
    assign selected_1 = {(|(selects_1 & planes_2)), (|(selects_1 & planes_1)), (|(selects_1 &
        planes_0))};
    assign selected_2 = {(|(selects_2 & planes_2)), (|(selects_2 & planes_1)), (|(selects_2 &
        planes_0))};
    assign selected_3 = {(|(selects_3 & planes_2)), (|(selects_3 & planes_1)), (|(selects_3 &
        planes_0))};
    assign selected_4 = {(|(selects_4 & planes_2)), (|(selects_4 & planes_1)), (|(selects_4 &
        planes_0))};
    assign selected_5 = {(|(selects_5 & planes_2)), (|(selects_5 & planes_1)), (|(selects_5 &
        planes_0))};
    assign selected_6 = {(|(selects_6 & planes_2)), (|(selects_6 & planes_1)), (|(selects_6 &
        planes_0))};
    assign selected_7 = {(|(selects_7 & planes_2)), (|(selects_7 & planes_1)), (|(selects_7 &
        planes_0))};
    assign planes_0 = {values_7[0], values_6[0], values_5[0], values_4[0], values_3[0], values_2[0],
        values_1[0], values_0[0]};
    assign planes_1 = {values_7[1], values_6[1], values_5[1], values_4[1], values_3[1], values_2[1],
        values_1[1], values_0[1]};
    assign planes_2 = {values_7[2], values_6[2], values_5[2], values_4[2], values_3[2], values_2[2],
        values_1[2], values_0[2]};
endmodule

// The switch's arbiter, whichever it is.
module crosslane_arbiter (
    input wire clock,
    // Reset.
    input wire clear,
    // A bit for each cycle of a round: sample is the first, and commit the last.
    input wire [3:0] phase,
    // After sample: for each output, the inputs that ask for it.
    input wire [7:0] requests_0,
    input wire [7:0] requests_1,
    input wire [7:0] requests_2,
    input wire [7:0] requests_3,
    input wire [7:0] requests_4,
    input wire [7:0] requests_5,
    input wire [7:0] requests_6,
    input wire [7:0] requests_7,
    // After sample: the lane that each output's requests are for.
    input wire [1:0] lanes_0,
    input wire [1:0] lanes_1,
    input wire [1:0] lanes_2,
    input wire [1:0] lanes_3,
    input wire [1:0] lanes_4,
    input wire [1:0] lanes_5,
    input wire [1:0] lanes_6,
    input wire [1:0] lanes_7,
    // At commit: a bit for each input's output.
    output wire [7:0] matches_0,
    output wire [7:0] matches_1,
    output wire [7:0] matches_2,
    output wire [7:0] matches_3,
    output wire [7:0] matches_4,
    output wire [7:0] matches_5,
    output wire [7:0] matches_6,
    output wire [7:0] matches_7,
    // At commit: the inputs that have one.
    output wire [7:0] matched_inputs,
    // At commit: the outputs that have an input.
    output wire [7:0] matched_outputs
);
    wire [7:0] iterative_0_matches_0;
    wire [7:0] iterative_0_matches_1;
    wire [7:0] iterative_0_matches_2;
    wire [7:0] iterative_0_matches_3;
    wire [7:0] iterative_0_matches_4;
    wire [7:0] iterative_0_matches_5;
    wire [7:0] iterative_0_matches_6;
    wire [7:0] iterative_0_matches_7;
    wire [7:0] iterative_0_matched_inputs;
    wire [7:0] iterative_0_matched_outputs;

    crosslane_iterative iterative_0 (
        .clock(clock),
        .clear(clear),
        .phase(phase),
        .requests_0(requests_0),
        .requests_1(requests_1),
        .requests_2(requests_2),
        .requests_3(requests_3),
        .requests_4(requests_4),
        .requests_5(requests_5),
        .requests_6(requests_6),
        .requests_7(requests_7),
        .lanes_0(lanes_0),
        .lanes_1(lanes_1),
        .lanes_2(lanes_2),
        .lanes_3(lanes_3),
        .lanes_4(lanes_4),
        .lanes_5(lanes_5),
        .lanes_6(lanes_6),
        .lanes_7(lanes_7),
        .matches_0(iterative_0_matches_0),
        .matches_1(iterative_0_matches_1),
        .matches_2(iterative_0_matches_2),
        .matches_3(iterative_0_matches_3),
        .matches_4(iterative_0_matches_4),
        .matches_5(iterative_0_matches_5),
        .matches_6(iterative_0_matches_6),
        .matches_7(iterative_0_matches_7),
        .matched_inputs(iterative_0_matched_inputs),
        .matched_outputs(iterative_0_matched_outputs)
    );

    assign matches_0 = iterative_0_matches_0;
    assign matches_1 = iterative_0_matches_1;
    assign matches_2 = iterative_0_matches_2;
    assign matches_3 = iterative_0_matches_3;
    assign matches_4 = iterative_0_matches_4;
    assign matches_5 = iterative_0_matches_5;
    assign matches_6 = iterative_0_matches_6;
    assign matches_7 = iterative_0_matches_7;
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
    input wire [7:0] requests_0,
    input wire [7:0] requests_1,
    input wire [7:0] requests_2,
    input wire [7:0] requests_3,
    input wire [7:0] requests_4,
    input wire [7:0] requests_5,
    input wire [7:0] requests_6,
    input wire [7:0] requests_7,
    // After sample: the lane that each output's requests are for.
    input wire [1:0] lanes_0,
    input wire [1:0] lanes_1,
    input wire [1:0] lanes_2,
    input wire [1:0] lanes_3,
    input wire [1:0] lanes_4,
    input wire [1:0] lanes_5,
    input wire [1:0] lanes_6,
    input wire [1:0] lanes_7,
    // At commit: a bit for each input's output.
    output wire [7:0] matches_0,
    output wire [7:0] matches_1,
    output wire [7:0] matches_2,
    output wire [7:0] matches_3,
    output wire [7:0] matches_4,
    output wire [7:0] matches_5,
    output wire [7:0] matches_6,
    output wire [7:0] matches_7,
    // At commit: the inputs that have one.
    output wire [7:0] matched_inputs,
    // At commit: the outputs that have an input.
    output wire [7:0] matched_outputs
);
    // For each side, the ports whose choice was served in the cycle before.
    wire [7:0] served_0;
    wire [7:0] served_1;
    wire [1:0] handshake_choosing;
    wire [7:0] handshake_candidates_0_0;
    wire [7:0] handshake_candidates_0_1;
    wire [7:0] handshake_candidates_0_2;
    wire [7:0] handshake_candidates_0_3;
    wire [7:0] handshake_candidates_0_4;
    wire [7:0] handshake_candidates_0_5;
    wire [7:0] handshake_candidates_0_6;
    wire [7:0] handshake_candidates_0_7;
    wire [7:0] handshake_candidates_1_0;
    wire [7:0] handshake_candidates_1_1;
    wire [7:0] handshake_candidates_1_2;
    wire [7:0] handshake_candidates_1_3;
    wire [7:0] handshake_candidates_1_4;
    wire [7:0] handshake_candidates_1_5;
    wire [7:0] handshake_candidates_1_6;
    wire [7:0] handshake_candidates_1_7;
    wire handshake_first;
    wire [7:0] handshake_matches_0;
    wire [7:0] handshake_matches_1;
    wire [7:0] handshake_matches_2;
    wire [7:0] handshake_matches_3;
    wire [7:0] handshake_matches_4;
    wire [7:0] handshake_matches_5;
    wire [7:0] handshake_matches_6;
    wire [7:0] handshake_matches_7;
    wire [7:0] handshake_matched_0;
    wire [7:0] handshake_matched_1;
    wire [7:0] turns_0_0_choice;
    wire [7:0] turns_0_1_choice;
    wire [7:0] turns_0_2_choice;
    wire [7:0] turns_0_3_choice;
    wire [7:0] turns_0_4_choice;
    wire [7:0] turns_0_5_choice;
    wire [7:0] turns_0_6_choice;
    wire [7:0] turns_0_7_choice;
    wire [7:0] turns_1_0_choice;
    wire [7:0] turns_1_1_choice;
    wire [7:0] turns_1_2_choice;
    wire [7:0] turns_1_3_choice;
    wire [7:0] turns_1_4_choice;
    wire [7:0] turns_1_5_choice;
    wire [7:0] turns_1_6_choice;
    wire [7:0] turns_1_7_choice;

    crosslane_handshake handshake (
        .clock(clock),
        .phase(phase),
        .requests_0(requests_0),
        .requests_1(requests_1),
        .requests_2(requests_2),
        .requests_3(requests_3),
        .requests_4(requests_4),
        .requests_5(requests_5),
        .requests_6(requests_6),
        .requests_7(requests_7),
        .choosing(handshake_choosing),
        .candidates_0_0(handshake_candidates_0_0),
        .candidates_0_1(handshake_candidates_0_1),
        .candidates_0_2(handshake_candidates_0_2),
        .candidates_0_3(handshake_candidates_0_3),
        .candidates_0_4(handshake_candidates_0_4),
        .candidates_0_5(handshake_candidates_0_5),
        .candidates_0_6(handshake_candidates_0_6),
        .candidates_0_7(handshake_candidates_0_7),
        .candidates_1_0(handshake_candidates_1_0),
        .candidates_1_1(handshake_candidates_1_1),
        .candidates_1_2(handshake_candidates_1_2),
        .candidates_1_3(handshake_candidates_1_3),
        .candidates_1_4(handshake_candidates_1_4),
        .candidates_1_5(handshake_candidates_1_5),
        .candidates_1_6(handshake_candidates_1_6),
        .candidates_1_7(handshake_candidates_1_7),
        .choices_0_0(turns_0_0_choice),
        .choices_0_1(turns_0_1_choice),
        .choices_0_2(turns_0_2_choice),
        .choices_0_3(turns_0_3_choice),
        .choices_0_4(turns_0_4_choice),
        .choices_0_5(turns_0_5_choice),
        .choices_0_6(turns_0_6_choice),
        .choices_0_7(turns_0_7_choice),
        .choices_1_0(turns_1_0_choice),
        .choices_1_1(turns_1_1_choice),
        .choices_1_2(turns_1_2_choice),
        .choices_1_3(turns_1_3_choice),
        .choices_1_4(turns_1_4_choice),
        .choices_1_5(turns_1_5_choice),
        .choices_1_6(turns_1_6_choice),
        .choices_1_7(turns_1_7_choice),
        .first(handshake_first),
        .matches_0(handshake_matches_0),
        .matches_1(handshake_matches_1),
        .matches_2(handshake_matches_2),
        .matches_3(handshake_matches_3),
        .matches_4(handshake_matches_4),
        .matches_5(handshake_matches_5),
        .matches_6(handshake_matches_6),
        .matches_7(handshake_matches_7),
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

    crosslane_turn turns_0_4 (
        .clock(clock),
        .clear(clear),
        .candidates(handshake_candidates_0_4),
        .lane(lanes_4),
        .choice(turns_0_4_choice),
        .advance(served_0[4])
    );

    crosslane_turn turns_0_5 (
        .clock(clock),
        .clear(clear),
        .candidates(handshake_candidates_0_5),
        .lane(lanes_5),
        .choice(turns_0_5_choice),
        .advance(served_0[5])
    );

    crosslane_turn turns_0_6 (
        .clock(clock),
        .clear(clear),
        .candidates(handshake_candidates_0_6),
        .lane(lanes_6),
        .choice(turns_0_6_choice),
        .advance(served_0[6])
    );

    crosslane_turn turns_0_7 (
        .clock(clock),
        .clear(clear),
        .candidates(handshake_candidates_0_7),
        .lane(lanes_7),
        .choice(turns_0_7_choice),
        .advance(served_0[7])
    );

    crosslane_turn_turns turns_1_0 (
        .clock(clock),
        .clear(clear),
        .candidates(handshake_candidates_1_0),
        .lane(1'b0),
        .choice(turns_1_0_choice),
        .advance(served_1[0])
    );

    crosslane_turn_turns turns_1_1 (
        .clock(clock),
        .clear(clear),
        .candidates(handshake_candidates_1_1),
        .lane(1'b0),
        .choice(turns_1_1_choice),
        .advance(served_1[1])
    );

    crosslane_turn_turns turns_1_2 (
        .clock(clock),
        .clear(clear),
        .candidates(handshake_candidates_1_2),
        .lane(1'b0),
        .choice(turns_1_2_choice),
        .advance(served_1[2])
    );

    crosslane_turn_turns turns_1_3 (
        .clock(clock),
        .clear(clear),
        .candidates(handshake_candidates_1_3),
        .lane(1'b0),
        .choice(turns_1_3_choice),
        .advance(served_1[3])
    );

    crosslane_turn_turns turns_1_4 (
        .clock(clock),
        .clear(clear),
        .candidates(handshake_candidates_1_4),
        .lane(1'b0),
        .choice(turns_1_4_choice),
        .advance(served_1[4])
    );

    crosslane_turn_turns turns_1_5 (
        .clock(clock),
        .clear(clear),
        .candidates(handshake_candidates_1_5),
        .lane(1'b0),
        .choice(turns_1_5_choice),
        .advance(served_1[5])
    );

    crosslane_turn_turns turns_1_6 (
        .clock(clock),
        .clear(clear),
        .candidates(handshake_candidates_1_6),
        .lane(1'b0),
        .choice(turns_1_6_choice),
        .advance(served_1[6])
    );

    crosslane_turn_turns turns_1_7 (
        .clock(clock),
        .clear(clear),
        .candidates(handshake_candidates_1_7),
        .lane(1'b0),
        .choice(turns_1_7_choice),
        .advance(served_1[7])
    );

    assign matches_0 = handshake_matches_0;
    assign matches_1 = handshake_matches_1;
    assign matches_2 = handshake_matches_2;
    assign matches_3 = handshake_matches_3;
    assign matches_4 = handshake_matches_4;
    assign matches_5 = handshake_matches_5;
    assign matches_6 = handshake_matches_6;
    assign matches_7 = handshake_matches_7;
    assign matched_inputs = handshake_matched_1;
    assign matched_outputs = handshake_matched_0;
    assign served_0 = handshake_first ? handshake_matched_0 : 8'd0;
    assign served_1 = handshake_first ? handshake_matched_1 : 8'd0;

    wire unused = &{1'b0, handshake_choosing};
endmodule

// Chooses in round robin, with a pointer for each lane.
//
// With only one, traffic on other lanes could carry it past the same candidate every time.
module crosslane_turn_turns (
    input wire clock,
    // Reset.
    input wire clear,
    // A bit for each candidate.
    input wire [7:0] candidates,
    // Whose pointer to use.
    input wire lane,
    // The first at or after it, in the same cycle.
    output wire [7:0] choice,
    // Moves it to one past the choice of the cycle before.
    input wire advance
);
    reg [7:0] pointers_0;
    reg [7:0] following;
    wire [7:0] round_robin_choice;
    wire [7:0] round_robin_following;

    crosslane_round_robin_round_robin round_robin (
        .requests(candidates),
        .pointer(pointers_0),
        .choice(round_robin_choice),
        .following(round_robin_following)
    );

    assign choice = round_robin_choice;

    always @(posedge clock) begin
        if (clear) pointers_0 <= 8'd0;
        else if (advance && (lane == 1'b0)) pointers_0 <= following;
        following <= round_robin_following;
    end
endmodule

// Chooses in round robin, with a pointer for each lane.
//
// With only one, traffic on other lanes could carry it past the same candidate every time.
module crosslane_turn (
    input wire clock,
    // Reset.
    input wire clear,
    // A bit for each candidate.
    input wire [7:0] candidates,
    // Whose pointer to use.
    input wire [1:0] lane,
    // The first at or after it, in the same cycle.
    output wire [7:0] choice,
    // Moves it to one past the choice of the cycle before.
    input wire advance
);
    reg [7:0] pointers_0;
    reg [7:0] pointers_1;
    reg [7:0] pointers_2;
    reg [7:0] pointers_3;
    reg [7:0] following;
    wire [7:0] round_robin_choice;
    wire [7:0] round_robin_following;

    crosslane_round_robin_round_robin round_robin (
        .requests(candidates),
        .pointer(lane[1] ? (lane[0] ? pointers_3 : pointers_2) : (lane[0] ? pointers_1 :
            pointers_0)),
        .choice(round_robin_choice),
        .following(round_robin_following)
    );

    assign choice = round_robin_choice;

    always @(posedge clock) begin
        if (clear) pointers_0 <= 8'd0;
        else if (advance && (lane == 2'd0)) pointers_0 <= following;
        if (clear) pointers_1 <= 8'd0;
        else if (advance && (lane == 2'd1)) pointers_1 <= following;
        if (clear) pointers_2 <= 8'd0;
        else if (advance && (lane == 2'd2)) pointers_2 <= following;
        if (clear) pointers_3 <= 8'd0;
        else if (advance && (lane == 2'd3)) pointers_3 <= following;
        following <= round_robin_following;
    end
endmodule

// Picks the first request at or after a pointer, wrapping round. Combinational.
//
// A pointer is a mask of the positions from it upwards; 0 points at position 0.
module crosslane_round_robin_round_robin (
    // A bit for each requester.
    input wire [7:0] requests,
    // Whose turn comes first.
    input wire [7:0] pointer,
    // The request picked, if any.
    output wire [7:0] choice,
    // The pointer to one past the choice.
    output wire [7:0] following
);
    wire [7:0] ahead;
    // Stage n has the bits set that lie up to 2^n above a request.
    wire [7:0] smear_ahead_0;
    wire [7:0] smear_ahead_1;
    wire [7:0] smear_ahead_2;
    wire [7:0] smear_ahead_3;
    wire [7:0] smear_any_0;
    wire [7:0] smear_any_1;
    wire [7:0] smear_any_2;
    wire [7:0] smear_any_3;
    wire [7:0] above_ahead;
    wire [7:0] above_any;

    assign choice = (|ahead) ? (ahead & ~above_ahead) : (requests & ~above_any);
    assign following = (|ahead) ? above_ahead : above_any;
    assign ahead = requests & pointer;
    assign smear_ahead_0 = {ahead[6:0], 1'b0};
    assign smear_ahead_1 = smear_ahead_0 | {smear_ahead_0[6:0], 1'b0};
    assign smear_ahead_2 = smear_ahead_1 | {smear_ahead_1[5:0], 2'd0};
    assign smear_ahead_3 = smear_ahead_2 | {smear_ahead_2[3:0], 4'd0};
    assign smear_any_0 = {requests[6:0], 1'b0};
    assign smear_any_1 = smear_any_0 | {smear_any_0[6:0], 1'b0};
    assign smear_any_2 = smear_any_1 | {smear_any_1[5:0], 2'd0};
    assign smear_any_3 = smear_any_2 | {smear_any_2[3:0], 4'd0};
    assign above_ahead = smear_ahead_3;
    assign above_any = smear_any_3;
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
    input wire [7:0] requests_0,
    input wire [7:0] requests_1,
    input wire [7:0] requests_2,
    input wire [7:0] requests_3,
    input wire [7:0] requests_4,
    input wire [7:0] requests_5,
    input wire [7:0] requests_6,
    input wire [7:0] requests_7,
    // A bit for the side whose choices count in this cycle.
    output wire [1:0] choosing,
    // For each side and port, those that it chooses from.
    output wire [7:0] candidates_0_0,
    output wire [7:0] candidates_0_1,
    output wire [7:0] candidates_0_2,
    output wire [7:0] candidates_0_3,
    output wire [7:0] candidates_0_4,
    output wire [7:0] candidates_0_5,
    output wire [7:0] candidates_0_6,
    output wire [7:0] candidates_0_7,
    output wire [7:0] candidates_1_0,
    output wire [7:0] candidates_1_1,
    output wire [7:0] candidates_1_2,
    output wire [7:0] candidates_1_3,
    output wire [7:0] candidates_1_4,
    output wire [7:0] candidates_1_5,
    output wire [7:0] candidates_1_6,
    output wire [7:0] candidates_1_7,
    // The one that it chooses, in the same cycle.
    input wire [7:0] choices_0_0,
    input wire [7:0] choices_0_1,
    input wire [7:0] choices_0_2,
    input wire [7:0] choices_0_3,
    input wire [7:0] choices_0_4,
    input wire [7:0] choices_0_5,
    input wire [7:0] choices_0_6,
    input wire [7:0] choices_0_7,
    input wire [7:0] choices_1_0,
    input wire [7:0] choices_1_1,
    input wire [7:0] choices_1_2,
    input wire [7:0] choices_1_3,
    input wire [7:0] choices_1_4,
    input wire [7:0] choices_1_5,
    input wire [7:0] choices_1_6,
    input wire [7:0] choices_1_7,
    // The matches are those of the first iteration, and were chosen in the cycle before.
    output wire first,
    // At commit: for each accepter, a bit for its proposer.
    output reg [7:0] matches_0,
    output reg [7:0] matches_1,
    output reg [7:0] matches_2,
    output reg [7:0] matches_3,
    output reg [7:0] matches_4,
    output reg [7:0] matches_5,
    output reg [7:0] matches_6,
    output reg [7:0] matches_7,
    // At commit: for each side, the ports that are matched.
    output wire [7:0] matched_0,
    output wire [7:0] matched_1
);
    reg [7:0] proposals_0;
    reg [7:0] proposals_1;
    reg [7:0] proposals_2;
    reg [7:0] proposals_3;
    reg [7:0] proposals_4;
    reg [7:0] proposals_5;
    reg [7:0] proposals_6;
    reg [7:0] proposals_7;
    wire [7:0] offered;
    reg [7:0] accepters;
    wire [7:0] offers_columns_0;
    wire [7:0] offers_columns_1;
    wire [7:0] offers_columns_2;
    wire [7:0] offers_columns_3;
    wire [7:0] offers_columns_4;
    wire [7:0] offers_columns_5;
    wire [7:0] offers_columns_6;
    wire [7:0] offers_columns_7;

    crosslane_transpose offers (
        .rows_0(proposals_0),
        .rows_1(proposals_1),
        .rows_2(proposals_2),
        .rows_3(proposals_3),
        .rows_4(proposals_4),
        .rows_5(proposals_5),
        .rows_6(proposals_6),
        .rows_7(proposals_7),
        .columns_0(offers_columns_0),
        .columns_1(offers_columns_1),
        .columns_2(offers_columns_2),
        .columns_3(offers_columns_3),
        .columns_4(offers_columns_4),
        .columns_5(offers_columns_5),
        .columns_6(offers_columns_6),
        .columns_7(offers_columns_7)
    );

    assign choosing = {(|(phase[2:0] & 3'd4)), (|(phase[1:0] & 2'd2))};
    assign candidates_0_0 = requests_0;
    assign candidates_0_1 = requests_1;
    assign candidates_0_2 = requests_2;
    assign candidates_0_3 = requests_3;
    assign candidates_0_4 = requests_4;
    assign candidates_0_5 = requests_5;
    assign candidates_0_6 = requests_6;
    assign candidates_0_7 = requests_7;
    assign candidates_1_0 = offers_columns_0;
    assign candidates_1_1 = offers_columns_1;
    assign candidates_1_2 = offers_columns_2;
    assign candidates_1_3 = offers_columns_3;
    assign candidates_1_4 = offers_columns_4;
    assign candidates_1_5 = offers_columns_5;
    assign candidates_1_6 = offers_columns_6;
    assign candidates_1_7 = offers_columns_7;
    assign first = phase[3];
    assign matched_0 = matches_0 | matches_1 | matches_2 | matches_3 | matches_4 | matches_5 |
        matches_6 | matches_7;
    assign matched_1 = accepters;
    assign offered = proposals_0 | proposals_1 | proposals_2 | proposals_3 | proposals_4 |
        proposals_5 | proposals_6 | proposals_7;

    always @(posedge clock) begin
        if (phase[3]) matches_0 <= 8'd0;
        else if (choosing[1]) matches_0 <= choices_1_0;
        if (phase[3]) matches_1 <= 8'd0;
        else if (choosing[1]) matches_1 <= choices_1_1;
        if (phase[3]) matches_2 <= 8'd0;
        else if (choosing[1]) matches_2 <= choices_1_2;
        if (phase[3]) matches_3 <= 8'd0;
        else if (choosing[1]) matches_3 <= choices_1_3;
        if (phase[3]) matches_4 <= 8'd0;
        else if (choosing[1]) matches_4 <= choices_1_4;
        if (phase[3]) matches_5 <= 8'd0;
        else if (choosing[1]) matches_5 <= choices_1_5;
        if (phase[3]) matches_6 <= 8'd0;
        else if (choosing[1]) matches_6 <= choices_1_6;
        if (phase[3]) matches_7 <= 8'd0;
        else if (choosing[1]) matches_7 <= choices_1_7;
        proposals_0 <= choices_0_0;
        proposals_1 <= choices_0_1;
        proposals_2 <= choices_0_2;
        proposals_3 <= choices_0_3;
        proposals_4 <= choices_0_4;
        proposals_5 <= choices_0_5;
        proposals_6 <= choices_0_6;
        proposals_7 <= choices_0_7;
        if (phase[3]) accepters <= 8'd0;
        else if (choosing[1]) accepters <= offered;
    end
endmodule

// A square matrix of bits, turned over. It is only wires.
module crosslane_transpose (
    // The matrix, by row.
    input wire [7:0] rows_0,
    input wire [7:0] rows_1,
    input wire [7:0] rows_2,
    input wire [7:0] rows_3,
    input wire [7:0] rows_4,
    input wire [7:0] rows_5,
    input wire [7:0] rows_6,
    input wire [7:0] rows_7,
    // The same, by column.
    output wire [7:0] columns_0,
    output wire [7:0] columns_1,
    output wire [7:0] columns_2,
    output wire [7:0] columns_3,
    output wire [7:0] columns_4,
    output wire [7:0] columns_5,
    output wire [7:0] columns_6,
    output wire [7:0] columns_7
);
    assign columns_0 = {rows_7[0], rows_6[0], rows_5[0], rows_4[0], rows_3[0], rows_2[0], rows_1[0],
        rows_0[0]};
    assign columns_1 = {rows_7[1], rows_6[1], rows_5[1], rows_4[1], rows_3[1], rows_2[1], rows_1[1],
        rows_0[1]};
    assign columns_2 = {rows_7[2], rows_6[2], rows_5[2], rows_4[2], rows_3[2], rows_2[2], rows_1[2],
        rows_0[2]};
    assign columns_3 = {rows_7[3], rows_6[3], rows_5[3], rows_4[3], rows_3[3], rows_2[3], rows_1[3],
        rows_0[3]};
    assign columns_4 = {rows_7[4], rows_6[4], rows_5[4], rows_4[4], rows_3[4], rows_2[4], rows_1[4],
        rows_0[4]};
    assign columns_5 = {rows_7[5], rows_6[5], rows_5[5], rows_4[5], rows_3[5], rows_2[5], rows_1[5],
        rows_0[5]};
    assign columns_6 = {rows_7[6], rows_6[6], rows_5[6], rows_4[6], rows_3[6], rows_2[6], rows_1[6],
        rows_0[6]};
    assign columns_7 = {rows_7[7], rows_6[7], rows_5[7], rows_4[7], rows_3[7], rows_2[7], rows_1[7],
        rows_0[7]};
endmodule

// An output's lane for one round: the first, in turn, with credit and a request from a free input.
//
// Only that lane's requests reach the arbiter, and the turn moves on only if they win a match.
module crosslane_lane_picker (
    input wire clock,
    // Reset.
    input wire clear,
    // The first cycle of a round.
    input wire sample,
    // The last cycle of a round.
    input wire commit,
    // At sample: for each lane, the inputs that wait for it.
    input wire [7:0] requests_0,
    input wire [7:0] requests_1,
    input wire [7:0] requests_2,
    input wire [7:0] requests_3,
    // At sample: the lanes with credit.
    input wire [3:0] open,
    // At commit: this output is matched.
    input wire matched,
    // At commit: it will be free in time for the next round.
    input wire soon,
    // At commit: the inputs that join the next round.
    input wire [7:0] joining,
    // At commit: the inputs that guards have reserved.
    input wire [7:0] reserved_inputs,
    // At commit: the queue that this output is reserved for, if it is.
    input wire reservation_valid,
    input wire [2:0] reservation_port,
    input wire [1:0] reservation_lane,
    // After sample: the lane.
    output reg [1:0] lane,
    // After sample: the inputs that compete for this output.
    output wire [7:0] contenders
);
    reg [7:0] allowed_inputs;
    reg [3:0] allowed_lanes;
    reg [7:0] seen_0;
    reg [7:0] seen_1;
    reg [7:0] seen_2;
    reg [7:0] seen_3;
    reg picked;
    reg [3:0] pointer;
    reg [3:0] following;
    wire [3:0] eligible;
    wire [1:0] chosen;
    wire [3:0] turn_choice;
    wire [3:0] turn_following;

    crosslane_round_robin turn (
        .requests(eligible & allowed_lanes & open),
        .pointer(pointer),
        .choice(turn_choice),
        .following(turn_following)
    );

    assign contenders = picked ? ((lane[1] ? (lane[0] ? seen_3 : seen_2) : (lane[0] ? seen_1 :
        seen_0)) & allowed_inputs) : 8'd0;
    assign eligible = {(|(requests_3 & allowed_inputs)), (|(requests_2 & allowed_inputs)),
        (|(requests_1 & allowed_inputs)), (|(requests_0 & allowed_inputs))};
    assign chosen = {1'b0, turn_choice[1] && 1'b1} | (turn_choice[2] ? 2'd2 : 2'd0) |
        (turn_choice[3] ? 2'd3 : 2'd0);

    always @(posedge clock) begin
        if (sample) lane <= chosen;
        if (commit) begin
            if (reservation_valid) allowed_inputs <= joining & (8'd1 << reservation_port);
            else allowed_inputs <= joining & ~reserved_inputs;
        end
        if (commit) begin
            if (matched || !soon) allowed_lanes <= 4'd0;
            else if (reservation_valid) allowed_lanes <= 4'd1 << reservation_lane;
            else allowed_lanes <= 4'd15;
        end
        if (sample) seen_0 <= requests_0;
        if (sample) seen_1 <= requests_1;
        if (sample) seen_2 <= requests_2;
        if (sample) seen_3 <= requests_3;
        if (sample) picked <= |(eligible & allowed_lanes & open);
        if (clear) pointer <= 4'd0;
        else if (commit && matched) pointer <= following;
        if (sample) following <= turn_following;
    end

    wire unused = &{1'b0, turn_choice[0]};
endmodule

// Picks the first request at or after a pointer, wrapping round. Combinational.
//
// A pointer is a mask of the positions from it upwards; 0 points at position 0.
module crosslane_round_robin (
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

// One output's starvation guard: reserves it for a queue that has waited since the last visit.
//
// The reservation ends when the queue is served, its lane has no credit, or the patrol moves on.
module crosslane_guard (
    input wire clock,
    // Reset.
    input wire sweep_active,
    input wire [12:0] sweep_index,
    input wire sweep_advertise,
    // The first cycle of a round.
    input wire sample,
    // The queue that the patrol is at, valid in its first round there.
    input wire visited_valid,
    input wire [2:0] visited_port,
    input wire [1:0] visited_lane,
    // For each lane, the inputs that wait for it.
    input wire [7:0] requests_0,
    input wire [7:0] requests_1,
    input wire [7:0] requests_2,
    input wire [7:0] requests_3,
    // The lanes with credit.
    input wire [3:0] open,
    // At m: this queue is served.
    input wire served_valid,
    input wire [2:0] served_port,
    input wire [1:0] served_lane,
    // Match this output with the visited queue only.
    output reg reserved
);
    // m+1, which is never a sample, so `stale` needs only one write port.
    reg acquitting;
    wire [4:0] visited_queue;
    wire [4:0] served_queue;
    wire [7:0] lane_requests;
    wire stale_data_0;

    crosslane_ram_stale stale (
        .clock(clock),
        .write(sweep_active || acquitting || (sample && visited_valid)),
        .write_address(sweep_active ? sweep_index[4:0] : (sample ? visited_queue : served_queue)),
        .write_data(sweep_active ? 1'b0 : (sample && lane_requests[visited_port])),
        .address_0(visited_queue),
        .data_0(stale_data_0)
    );

    assign visited_queue = {visited_port, visited_lane};
    assign served_queue = {served_port, served_lane};
    assign lane_requests = visited_lane[1] ? (visited_lane[0] ? requests_3 : requests_2) :
        (visited_lane[0] ? requests_1 : requests_0);

    always @(posedge clock) begin
        if (sweep_active || (acquitting && (served_queue == visited_queue)) || (sample &&
            !open[visited_lane])) reserved <= 1'b0;
        else if (sample && visited_valid) reserved <= stale_data_0;
        acquitting <= served_valid;
    end

    wire unused = &{1'b0, sweep_index[12:5], sweep_advertise};
endmodule

// A memory with one write port. It does not reset. With a single entry, addresses are ignored.
module crosslane_ram_stale (
    input wire clock,
    // A bit for each field to write.
    input wire write,
    // The entry to write.
    input wire [4:0] write_address,
    // Its new value.
    input wire write_data,
    // The entry to read, for each read port.
    input wire [4:0] address_0,
    // What was read.
    output wire data_0
);
    reg [0:0] entries [0:31];
    always @(posedge clock) if (write) entries[write_address] <= write_data;
    assign data_0 = entries[address_0];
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
    // This is the first round at this place.
    output reg arrived,
    // The lane.
    output reg [1:0] lane,
    // Each output's input.
    output reg [2:0] inputs_0,
    output reg [2:0] inputs_1,
    output reg [2:0] inputs_2,
    output reg [2:0] inputs_3,
    output reg [2:0] inputs_4,
    output reg [2:0] inputs_5,
    output reg [2:0] inputs_6,
    output reg [2:0] inputs_7
);
    // Rounds spent at this place.
    reg [5:0] rounds;
    wire leaving;

    assign leaving = rounds == 6'd35;

    always @(posedge clock) begin
        if (!running) arrived <= 1'b1;
        else if (commit) arrived <= leaving;
        if (!running) lane <= 2'd0;
        else if (commit) begin
            if (leaving && (lane == 2'd3)) lane <= 2'd0;
            else if (leaving) lane <= lane + 2'd1;
        end
        if (!running) inputs_0 <= 3'd0;
        else if (commit) begin
            if (leaving && (lane == 2'd3)) inputs_0 <= inputs_1;
        end
        if (!running) inputs_1 <= 3'd1;
        else if (commit) begin
            if (leaving && (lane == 2'd3)) inputs_1 <= inputs_2;
        end
        if (!running) inputs_2 <= 3'd2;
        else if (commit) begin
            if (leaving && (lane == 2'd3)) inputs_2 <= inputs_3;
        end
        if (!running) inputs_3 <= 3'd3;
        else if (commit) begin
            if (leaving && (lane == 2'd3)) inputs_3 <= inputs_4;
        end
        if (!running) inputs_4 <= 3'd4;
        else if (commit) begin
            if (leaving && (lane == 2'd3)) inputs_4 <= inputs_5;
        end
        if (!running) inputs_5 <= 3'd5;
        else if (commit) begin
            if (leaving && (lane == 2'd3)) inputs_5 <= inputs_6;
        end
        if (!running) inputs_6 <= 3'd6;
        else if (commit) begin
            if (leaving && (lane == 2'd3)) inputs_6 <= inputs_7;
        end
        if (!running) inputs_7 <= 3'd7;
        else if (commit) begin
            if (leaving && (lane == 2'd3)) inputs_7 <= inputs_0;
        end
        if (!running) rounds <= 6'd0;
        else if (commit) begin
            if (!leaving) rounds <= rounds + 6'd1;
            else rounds <= 6'd0;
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

// Tells the outputs of arriving packets, one input of every eight in each cycle.
//
// Packets start at least eight cycles apart, so none is missed, and the outputs need no adder trees
// over all inputs.
module crosslane_backlog_reports (
    input wire clock,
    // Reset.
    input wire clear,
    // Rounds have begun; the turns count from there.
    input wire running,
    // At h+3, from each input.
    input wire [2:0] arrivals_port_0,
    input wire [1:0] arrivals_lane_0,
    input wire [4:0] arrivals_blocks_0,
    input wire [2:0] arrivals_port_1,
    input wire [1:0] arrivals_lane_1,
    input wire [4:0] arrivals_blocks_1,
    input wire [2:0] arrivals_port_2,
    input wire [1:0] arrivals_lane_2,
    input wire [4:0] arrivals_blocks_2,
    input wire [2:0] arrivals_port_3,
    input wire [1:0] arrivals_lane_3,
    input wire [4:0] arrivals_blocks_3,
    input wire [2:0] arrivals_port_4,
    input wire [1:0] arrivals_lane_4,
    input wire [4:0] arrivals_blocks_4,
    input wire [2:0] arrivals_port_5,
    input wire [1:0] arrivals_lane_5,
    input wire [4:0] arrivals_blocks_5,
    input wire [2:0] arrivals_port_6,
    input wire [1:0] arrivals_lane_6,
    input wire [4:0] arrivals_blocks_6,
    input wire [2:0] arrivals_port_7,
    input wire [1:0] arrivals_lane_7,
    input wire [4:0] arrivals_blocks_7,
    // A cycle after an input's turn, from its group.
    output reg [2:0] reports_port_0,
    output reg [1:0] reports_lane_0,
    output reg [4:0] reports_blocks_0
);
    reg [2:0] turn;
    reg [2:0] notes_port_0;
    reg [1:0] notes_lane_0;
    reg [4:0] notes_blocks_0;
    reg [2:0] notes_port_1;
    reg [1:0] notes_lane_1;
    reg [4:0] notes_blocks_1;
    reg [2:0] notes_port_2;
    reg [1:0] notes_lane_2;
    reg [4:0] notes_blocks_2;
    reg [2:0] notes_port_3;
    reg [1:0] notes_lane_3;
    reg [4:0] notes_blocks_3;
    reg [2:0] notes_port_4;
    reg [1:0] notes_lane_4;
    reg [4:0] notes_blocks_4;
    reg [2:0] notes_port_5;
    reg [1:0] notes_lane_5;
    reg [4:0] notes_blocks_5;
    reg [2:0] notes_port_6;
    reg [1:0] notes_lane_6;
    reg [4:0] notes_blocks_6;
    reg [2:0] notes_port_7;
    reg [1:0] notes_lane_7;
    reg [4:0] notes_blocks_7;
    wire [2:0] gathered_port_0;
    wire [1:0] gathered_lane_0;
    wire [4:0] gathered_blocks_0;
    wire called_0;
    wire called_1;
    wire called_2;
    wire called_3;
    wire called_4;
    wire called_5;
    wire called_6;
    wire called_7;

    assign gathered_port_0 = (called_0 ? notes_port_0 : 3'd0) | (called_1 ? notes_port_1 : 3'd0) |
        (called_2 ? notes_port_2 : 3'd0) | (called_3 ? notes_port_3 : 3'd0) | (called_4 ?
        notes_port_4 : 3'd0) | (called_5 ? notes_port_5 : 3'd0) | (called_6 ? notes_port_6 : 3'd0) |
        (called_7 ? notes_port_7 : 3'd0);
    assign gathered_lane_0 = (called_0 ? notes_lane_0 : 2'd0) | (called_1 ? notes_lane_1 : 2'd0) |
        (called_2 ? notes_lane_2 : 2'd0) | (called_3 ? notes_lane_3 : 2'd0) | (called_4 ?
        notes_lane_4 : 2'd0) | (called_5 ? notes_lane_5 : 2'd0) | (called_6 ? notes_lane_6 : 2'd0) |
        (called_7 ? notes_lane_7 : 2'd0);
    assign gathered_blocks_0 = (called_0 ? notes_blocks_0 : 5'd0) | (called_1 ? notes_blocks_1 :
        5'd0) | (called_2 ? notes_blocks_2 : 5'd0) | (called_3 ? notes_blocks_3 : 5'd0) | (called_4
        ? notes_blocks_4 : 5'd0) | (called_5 ? notes_blocks_5 : 5'd0) | (called_6 ? notes_blocks_6 :
        5'd0) | (called_7 ? notes_blocks_7 : 5'd0);
    assign called_0 = turn == 3'd0;
    assign called_1 = turn == 3'd1;
    assign called_2 = turn == 3'd2;
    assign called_3 = turn == 3'd3;
    assign called_4 = turn == 3'd4;
    assign called_5 = turn == 3'd5;
    assign called_6 = turn == 3'd6;
    assign called_7 = turn == 3'd7;

    always @(posedge clock) begin
        reports_port_0 <= gathered_port_0;
        reports_lane_0 <= gathered_lane_0;
        reports_blocks_0 <= gathered_blocks_0;
        if (running) turn <= turn + 3'd1;
        else turn <= 3'd0;
        if (|arrivals_blocks_0) notes_port_0 <= arrivals_port_0;
        if (|arrivals_blocks_0) notes_lane_0 <= arrivals_lane_0;
        if (|arrivals_blocks_0) notes_blocks_0 <= arrivals_blocks_0;
        else if (called_0 || clear) notes_blocks_0 <= 5'd0;
        if (|arrivals_blocks_1) notes_port_1 <= arrivals_port_1;
        if (|arrivals_blocks_1) notes_lane_1 <= arrivals_lane_1;
        if (|arrivals_blocks_1) notes_blocks_1 <= arrivals_blocks_1;
        else if (called_1 || clear) notes_blocks_1 <= 5'd0;
        if (|arrivals_blocks_2) notes_port_2 <= arrivals_port_2;
        if (|arrivals_blocks_2) notes_lane_2 <= arrivals_lane_2;
        if (|arrivals_blocks_2) notes_blocks_2 <= arrivals_blocks_2;
        else if (called_2 || clear) notes_blocks_2 <= 5'd0;
        if (|arrivals_blocks_3) notes_port_3 <= arrivals_port_3;
        if (|arrivals_blocks_3) notes_lane_3 <= arrivals_lane_3;
        if (|arrivals_blocks_3) notes_blocks_3 <= arrivals_blocks_3;
        else if (called_3 || clear) notes_blocks_3 <= 5'd0;
        if (|arrivals_blocks_4) notes_port_4 <= arrivals_port_4;
        if (|arrivals_blocks_4) notes_lane_4 <= arrivals_lane_4;
        if (|arrivals_blocks_4) notes_blocks_4 <= arrivals_blocks_4;
        else if (called_4 || clear) notes_blocks_4 <= 5'd0;
        if (|arrivals_blocks_5) notes_port_5 <= arrivals_port_5;
        if (|arrivals_blocks_5) notes_lane_5 <= arrivals_lane_5;
        if (|arrivals_blocks_5) notes_blocks_5 <= arrivals_blocks_5;
        else if (called_5 || clear) notes_blocks_5 <= 5'd0;
        if (|arrivals_blocks_6) notes_port_6 <= arrivals_port_6;
        if (|arrivals_blocks_6) notes_lane_6 <= arrivals_lane_6;
        if (|arrivals_blocks_6) notes_blocks_6 <= arrivals_blocks_6;
        else if (called_6 || clear) notes_blocks_6 <= 5'd0;
        if (|arrivals_blocks_7) notes_port_7 <= arrivals_port_7;
        if (|arrivals_blocks_7) notes_lane_7 <= arrivals_lane_7;
        if (|arrivals_blocks_7) notes_blocks_7 <= arrivals_blocks_7;
        else if (called_7 || clear) notes_blocks_7 <= 5'd0;
    end
endmodule

// An input: parses, routes, checks and stores packets, and sends them on when they are matched.
module crosslane_ingress (
    input wire clock,
    // Reset.
    input wire sweep_active,
    input wire [12:0] sweep_index,
    input wire sweep_advertise,
    // Packets count only while this is high.
    input wire ready,
    // The data pins.
    input wire rx_valid,
    input wire rx_last,
    input wire rx_bad,
    input wire [63:0] rx_data,
    // The control pins, which carry credit back.
    output wire [31:0] message,
    // Writes the forwarding table.
    input wire route_write_valid,
    input wire [11:0] route_write_lid,
    input wire [3:0] route_write_entry,
    // Writes the SL-to-lane table.
    input wire lane_write_valid,
    input wire [6:0] lane_write_address,
    input wire [2:0] lane_write_entry,
    // The fewest blocks that a packet needs to be marked.
    input wire [7:0] packet_size,
    // The fault counter to read.
    input wire [2:0] cause,
    // Its value, a cycle later.
    output wire [15:0] count,
    // At h+3: a packet joins an output lane's backlog.
    output wire [2:0] arrival_port,
    output wire [1:0] arrival_lane,
    output wire [4:0] arrival_blocks,
    // For each lane, the outputs that a packet waits for.
    output wire [7:0] requests_0,
    output wire [7:0] requests_1,
    output wire [7:0] requests_2,
    output wire [7:0] requests_3,
    // When this input will be free.
    output wire outlook_soon,
    output wire [1:0] outlook_delay,
    // At m: send the oldest packet for this output and lane.
    input wire pop_valid,
    input wire [2:0] pop_port,
    input wire [1:0] pop_lane,
    // From m: how long it must wait for its ports.
    input wire [1:0] delay,
    // What its output needs to know of it.
    output wire [7:0] ticket_span,
    output wire [4:0] ticket_blocks,
    output wire ticket_markable,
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
    wire parser_start;
    wire parser_too_soon;
    wire [1:0] parser_lane;
    wire [3:0] parser_sl;
    wire [1:0] parser_header_lane;
    wire parser_header_lane_exists;
    wire parser_header_malformed;
    wire [7:0] parser_header_last_word;
    wire [7:0] parser_header_blocks;
    wire parser_header_has_fecn;
    wire router_routed;
    wire [2:0] router_port;
    wire router_has_lane;
    wire [1:0] router_lane;
    wire admission_admitted_valid;
    wire [2:0] admission_admitted_port;
    wire [1:0] admission_admitted_lane;
    wire admission_refund;
    wire [5:0] admission_faults;
    wire buffer_wrong_length;
    wire buffer_arrived_bad;
    wire [7:0] buffer_requests_0;
    wire [7:0] buffer_requests_1;
    wire [7:0] buffer_requests_2;
    wire [7:0] buffer_requests_3;
    wire [7:0] buffer_ticket_span;
    wire [4:0] buffer_ticket_blocks;
    wire buffer_ticket_markable;
    wire buffer_started;
    wire buffer_leaving_valid;
    wire buffer_leaving_last;
    wire buffer_leaving_bad;
    wire [63:0] buffer_leaving_data;
    wire buffer_freed_valid;
    wire [1:0] buffer_freed_lane;
    wire [4:0] buffer_freed_blocks;
    wire [31:0] credit_return_message;
    wire [15:0] counters_count;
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
        .start(parser_start),
        .too_soon(parser_too_soon),
        .lane(parser_lane),
        .sl(parser_sl),
        .header_lane(parser_header_lane),
        .header_lane_exists(parser_header_lane_exists),
        .header_malformed(parser_header_malformed),
        .header_last_word(parser_header_last_word),
        .header_blocks(parser_header_blocks),
        .header_has_fecn(parser_header_has_fecn)
    );

    crosslane_router router (
        .clock(clock),
        .route_write_valid(route_write_valid),
        .route_write_lid(route_write_lid),
        .route_write_entry(route_write_entry),
        .lane_write_valid(lane_write_valid),
        .lane_write_address(lane_write_address),
        .lane_write_entry(lane_write_entry),
        .dlid(parser_dlid),
        .sl(parser_sl),
        .routed(router_routed),
        .port(router_port),
        .has_lane(router_has_lane),
        .lane(router_lane)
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
        .header_malformed(parser_header_malformed),
        .header_last_word(parser_header_last_word),
        .header_blocks(parser_header_blocks),
        .header_has_fecn(parser_header_has_fecn),
        .routed(router_routed),
        .target_valid(router_has_lane),
        .target_port(router_port),
        .target_lane(router_lane),
        .admitted_valid(admission_admitted_valid),
        .admitted_port(admission_admitted_port),
        .admitted_lane(admission_admitted_lane),
        .refund(admission_refund),
        .faults(admission_faults)
    );

    crosslane_buffer buffer (
        .clock(clock),
        .sweep_active(sweep_active),
        .sweep_index(sweep_index),
        .sweep_advertise(sweep_advertise),
        .word_valid(parser_word_valid),
        .word_last(parser_word_last),
        .word_bad(parser_word_bad),
        .word_data(parser_word_data),
        .header_lane(parser_header_lane),
        .header_lane_exists(parser_header_lane_exists),
        .header_malformed(parser_header_malformed),
        .header_last_word(parser_header_last_word),
        .header_blocks(parser_header_blocks),
        .header_has_fecn(parser_header_has_fecn),
        .packet_size(packet_size),
        .admitted_valid(admission_admitted_valid),
        .admitted_port(admission_admitted_port),
        .admitted_lane(admission_admitted_lane),
        .wrong_length(buffer_wrong_length),
        .arrived_bad(buffer_arrived_bad),
        .requests_0(buffer_requests_0),
        .requests_1(buffer_requests_1),
        .requests_2(buffer_requests_2),
        .requests_3(buffer_requests_3),
        .pop_valid(pop_valid),
        .pop_port(pop_port),
        .pop_lane(pop_lane),
        .delay(delay),
        .ticket_span(buffer_ticket_span),
        .ticket_blocks(buffer_ticket_blocks),
        .ticket_markable(buffer_ticket_markable),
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

    crosslane_fault_counters counters (
        .clock(clock),
        .sweep_active(sweep_active),
        .sweep_index(sweep_index),
        .sweep_advertise(sweep_advertise),
        .faults({buffer_arrived_bad, buffer_wrong_length, admission_faults}),
        .asked(cause),
        .count(counters_count)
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
    assign count = counters_count;
    assign arrival_port = admission_admitted_port;
    assign arrival_lane = admission_admitted_lane;
    assign arrival_blocks = admission_admitted_valid ? parser_header_blocks[4:0] : 5'd0;
    assign requests_0 = buffer_requests_0;
    assign requests_1 = buffer_requests_1;
    assign requests_2 = buffer_requests_2;
    assign requests_3 = buffer_requests_3;
    assign outlook_soon = timer_outlook_soon;
    assign outlook_delay = timer_outlook_delay;
    assign ticket_span = buffer_ticket_span;
    assign ticket_blocks = buffer_ticket_blocks;
    assign ticket_markable = buffer_ticket_markable;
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
    input wire [7:0] span,
    // When the port will be free.
    output wire outlook_soon,
    output wire [1:0] outlook_delay
);
    // Cycles until the port is free, less the two from a commit to its earliest start.
    reg [7:0] busy;
    wire load_late;

    crosslane_delay_load load (
        .clock(clock),
        .early(matched),
        .late(load_late)
    );

    assign outlook_soon = busy < 8'd8;
    assign outlook_delay = busy[1:0];

    always @(posedge clock) begin
        if (clear) busy <= 8'd0;
        else if (load_late) busy <= span;
        else if (|busy) busy <= busy - 8'd1;
    end
endmodule

// A value some cycles later, or at once.
module crosslane_delay_load (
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

// Counts an input's dropped and damaged packets by cause. A count stops at its maximum.
module crosslane_fault_counters (
    input wire clock,
    // Reset.
    input wire sweep_active,
    input wire [12:0] sweep_index,
    input wire sweep_advertise,
    // A bit for each cause that applies to one packet. The lowest counts, three cycles later.
    input wire [7:0] faults,
    // The counter to read.
    input wire [2:0] asked,
    // Its value, a cycle later.
    output reg [15:0] count
);
    reg [7:0] noted;
    reg counting;
    reg [2:0] cause;
    // One bit wider than a count, to show the overflow.
    wire [16:0] raised;
    wire [15:0] counts_data_0;
    wire [15:0] counts_data_1;

    crosslane_ram_counts counts (
        .clock(clock),
        .write(sweep_active ? 1'b1 : (counting && !raised[16])),
        .write_address(sweep_active ? sweep_index[2:0] : cause),
        .write_data(sweep_active ? 16'd0 : raised[15:0]),
        .address_0(cause),
        .address_1(asked),
        .data_0(counts_data_0),
        .data_1(counts_data_1)
    );

    assign raised = {1'b0, counts_data_0} + 17'd1;

    always @(posedge clock) begin
        count <= counts_data_1;
        noted <= faults;
        counting <= |noted;
        if (noted[0]) cause <= 3'd0;
        else if (noted[1]) cause <= 3'd1;
        else if (noted[2]) cause <= 3'd2;
        else if (noted[3]) cause <= 3'd3;
        else if (noted[4]) cause <= 3'd4;
        else if (noted[5]) cause <= 3'd5;
        else if (noted[6]) cause <= 3'd6;
        else if (noted[7]) cause <= 3'd7;
    end

    wire unused = &{1'b0, sweep_index[12:3], sweep_advertise};
endmodule

// A memory with one write port. It does not reset. With a single entry, addresses are ignored.
module crosslane_ram_counts (
    input wire clock,
    // A bit for each field to write.
    input wire write,
    // The entry to write.
    input wire [2:0] write_address,
    // Its new value.
    input wire [15:0] write_data,
    // The entry to read, for each read port.
    input wire [2:0] address_0,
    input wire [2:0] address_1,
    // What was read.
    output wire [15:0] data_0,
    output wire [15:0] data_1
);
    reg [15:0] entries [0:7];
    always @(posedge clock) if (write) entries[write_address] <= write_data;
    assign data_0 = entries[address_0];
    assign data_1 = entries[address_1];
endmodule

// Keeps each lane's credit limit, and tells the sender whenever it rises. Takes two cycles.
module crosslane_credit_return (
    input wire clock,
    // Reset, which advertises each lane's whole share.
    input wire sweep_active,
    input wire [12:0] sweep_index,
    input wire sweep_advertise,
    // A packet has left the buffer.
    input wire freed_valid,
    input wire [1:0] freed_lane,
    input wire [4:0] freed_blocks,
    // A packet is dropped. Its credit waits while `freed` is valid.
    input wire refund,
    // Its lane.
    input wire [1:0] refund_lane,
    // Its credit.
    input wire [7:0] refund_blocks,
    // The control pins.
    output reg [31:0] message
);
    reg refund_waits;
    reg raising;
    reg [1:0] lane;
    reg [7:0] blocks;
    wire [11:0] limit;
    wire [1:0] told_lane;
    wire [11:0] limits_data_0;

    crosslane_ram_limits_2 limits (
        .clock(clock),
        .write(raising || sweep_active),
        .write_address(told_lane),
        .write_data(limit),
        .address_0(lane),
        .data_0(limits_data_0)
    );

    assign limit = sweep_active ? 12'd64 : (limits_data_0 + {4'd0, blocks});
    assign told_lane = sweep_active ? sweep_index[1:0] : lane;

    always @(posedge clock) begin
        if (sweep_advertise || (raising && !sweep_active)) message <= {15'd0, {3'd0, {told_lane,
            12'd0}} | 17'h10000 | {5'd0, limit}};
        else message <= 32'd0;
        refund_waits <= freed_valid && (refund || refund_waits);
        raising <= freed_valid || refund || refund_waits;
        if (freed_valid) lane <= freed_lane;
        else lane <= refund_lane;
        if (freed_valid) blocks <= {3'd0, freed_blocks};
        else blocks <= refund_blocks;
    end

    wire unused = &{1'b0, sweep_index[12:2]};
endmodule

// A memory with one write port. It does not reset. With a single entry, addresses are ignored.
module crosslane_ram_limits_2 (
    input wire clock,
    // A bit for each field to write.
    input wire write,
    // The entry to write.
    input wire [1:0] write_address,
    // Its new value.
    input wire [11:0] write_data,
    // The entry to read, for each read port.
    input wire [1:0] address_0,
    // What was read.
    output wire [11:0] data_0
);
    reg [11:0] entries [0:3];
    always @(posedge clock) if (write) entries[write_address] <= write_data;
    assign data_0 = entries[address_0];
endmodule

// An input's packet memory: 64-byte blocks that all lanes draw from, and the queues through them.
module crosslane_buffer (
    input wire clock,
    // Reset.
    input wire sweep_active,
    input wire [12:0] sweep_index,
    input wire sweep_advertise,
    // The words, one cycle after the pins.
    input wire word_valid,
    input wire word_last,
    input wire word_bad,
    input wire [63:0] word_data,
    // From h+2.
    input wire [1:0] header_lane,
    input wire header_lane_exists,
    input wire header_malformed,
    input wire [7:0] header_last_word,
    input wire [7:0] header_blocks,
    input wire header_has_fecn,
    // At h+2: the fewest blocks that a packet needs to be marked.
    input wire [7:0] packet_size,
    // At h+3: store the packet, for this output and lane.
    input wire admitted_valid,
    input wire [2:0] admitted_port,
    input wire [1:0] admitted_lane,
    // Three cycles after a word: its packet is shorter or longer than it said.
    output wire wrong_length,
    // Three cycles after a word: its sender ended the packet as bad.
    output wire arrived_bad,
    // For each lane, the outputs that a packet waits for.
    output wire [7:0] requests_0,
    output wire [7:0] requests_1,
    output wire [7:0] requests_2,
    output wire [7:0] requests_3,
    // At m: send this queue's oldest packet.
    input wire pop_valid,
    input wire [2:0] pop_port,
    input wire [1:0] pop_lane,
    // From m: how long it must wait for its ports.
    input wire [1:0] delay,
    // What its output needs to know of it.
    output wire [7:0] ticket_span,
    output wire [4:0] ticket_blocks,
    output wire ticket_markable,
    // s+1.
    output wire started,
    // The packet's words, from s+2.
    output wire leaving_valid,
    output wire leaving_last,
    output wire leaving_bad,
    output wire [63:0] leaving_data,
    // Its credit, as it ends.
    output wire freed_valid,
    output wire [1:0] freed_lane,
    output wire [4:0] freed_blocks
);
    reg large_enough;
    reg markable;
    reg [7:0] first_block;
    reg fetched;
    reg [19:0] successor;
    wire [7:0] free_list_head;
    wire writer_allocate;
    wire writer_wrong_length;
    wire writer_arrived_bad;
    wire writer_write;
    wire [10:0] writer_address;
    wire [64:0] writer_data;
    wire [7:0] writer_block;
    wire writer_link;
    wire [7:0] writer_previous;
    wire [19:0] packer_to_memory;
    wire [7:0] packer_leaving_block;
    wire [7:0] packer_leaving_last_word;
    wire [4:0] packer_leaving_blocks;
    wire [1:0] packer_leaving_input_lane;
    wire packer_leaving_markable;
    wire [2:0] packer_leaving_port;
    wire queues_append;
    wire [7:0] queues_predecessor;
    wire [7:0] queues_requests_0;
    wire [7:0] queues_requests_1;
    wire [7:0] queues_requests_2;
    wire [7:0] queues_requests_3;
    wire [19:0] queues_popped;
    wire queues_followed;
    wire [7:0] span_cycles;
    wire [7:0] reader_block;
    wire [10:0] reader_address;
    wire reader_started;
    wire reader_word_valid;
    wire reader_word_last;
    wire reader_word_bad;
    wire [63:0] reader_word_data;
    wire reader_free;
    wire [7:0] reader_freed_block;
    wire reader_credit_valid;
    wire [1:0] reader_credit_lane;
    wire [4:0] reader_credit_blocks;
    wire [64:0] words_data_0;
    wire [27:0] links_data_0;

    crosslane_free_list free_list (
        .clock(clock),
        .sweep_active(sweep_active),
        .sweep_index(sweep_index),
        .sweep_advertise(sweep_advertise),
        .head(free_list_head),
        .take(writer_allocate),
        .give(reader_free),
        .block(reader_freed_block)
    );

    crosslane_writer writer (
        .clock(clock),
        .clear(sweep_active),
        .word_valid(word_valid),
        .word_last(word_last),
        .word_bad(word_bad),
        .word_data(word_data),
        .admitted(admitted_valid),
        .last_word(header_last_word),
        .free_block(free_list_head),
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
        .arriving_blocks(header_blocks[4:0]),
        .arriving_input_lane(header_lane),
        .arriving_markable(markable),
        .arriving_port(admitted_port),
        .to_memory(packer_to_memory),
        .from_memory(queues_popped),
        .leaving_block(packer_leaving_block),
        .leaving_last_word(packer_leaving_last_word),
        .leaving_blocks(packer_leaving_blocks),
        .leaving_input_lane(packer_leaving_input_lane),
        .leaving_markable(packer_leaving_markable),
        .leaving_port(packer_leaving_port)
    );

    crosslane_queues queues (
        .clock(clock),
        .clear(sweep_active),
        .push_valid(admitted_valid),
        .push_port(admitted_port),
        .push_lane(admitted_lane),
        .push_block(free_list_head),
        .pushed(packer_to_memory),
        .append(queues_append),
        .predecessor(queues_predecessor),
        .requests_0(queues_requests_0),
        .requests_1(queues_requests_1),
        .requests_2(queues_requests_2),
        .requests_3(queues_requests_3),
        .pop_valid(pop_valid),
        .pop_port(pop_port),
        .pop_lane(pop_lane),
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
        .packet_port(packer_leaving_port),
        .block(reader_block),
        .address(reader_address),
        .stored(words_data_0),
        .link(links_data_0[7:0]),
        .started(reader_started),
        .word_valid(reader_word_valid),
        .word_last(reader_word_last),
        .word_bad(reader_word_bad),
        .word_data(reader_word_data),
        .free(reader_free),
        .freed_block(reader_freed_block),
        .credit_valid(reader_credit_valid),
        .credit_lane(reader_credit_lane),
        .credit_blocks(reader_credit_blocks)
    );

    crosslane_ram_words words (
        .clock(clock),
        .write(writer_write),
        .write_address(writer_address),
        .write_data(writer_data),
        .address_0(reader_address),
        .data_0(words_data_0)
    );

    crosslane_ram_links links (
        .clock(clock),
        .write({queues_append, writer_link}),
        .write_address(writer_link ? writer_previous : queues_predecessor),
        .write_data({packer_to_memory, writer_block}),
        .address_0(reader_block),
        .data_0(links_data_0)
    );

    assign wrong_length = writer_wrong_length;
    assign arrived_bad = writer_arrived_bad;
    assign requests_0 = queues_requests_0;
    assign requests_1 = queues_requests_1;
    assign requests_2 = queues_requests_2;
    assign requests_3 = queues_requests_3;
    assign ticket_span = span_cycles;
    assign ticket_blocks = packer_leaving_blocks;
    assign ticket_markable = packer_leaving_markable;
    assign started = reader_started;
    assign leaving_valid = reader_word_valid;
    assign leaving_last = reader_word_last;
    assign leaving_bad = reader_word_bad;
    assign leaving_data = reader_word_data;
    assign freed_valid = reader_credit_valid;
    assign freed_lane = reader_credit_lane;
    assign freed_blocks = reader_credit_blocks;

    always @(posedge clock) begin
        large_enough <= header_blocks >= packet_size;
        if (admitted_valid) markable <= large_enough && header_has_fecn;
        if (admitted_valid) first_block <= free_list_head;
        fetched <= reader_started;
        successor <= links_data_0[27:8];
    end

    wire unused = &{1'b0, header_lane_exists, header_malformed, queues_followed};
endmodule

// A memory with one write port. It does not reset. With a single entry, addresses are ignored.
module crosslane_ram_links (
    input wire clock,
    // A bit for each field to write.
    input wire [1:0] write,
    // The entry to write.
    input wire [7:0] write_address,
    // Its new value.
    input wire [27:0] write_data,
    // The entry to read, for each read port.
    input wire [7:0] address_0,
    // What was read.
    output wire [27:0] data_0
);
    (* no_rw_check *) reg [27:0] entries [0:255];
    always @(posedge clock) if (write[0]) entries[write_address][7:0] <= write_data[7:0];
    always @(posedge clock) if (write[1]) entries[write_address][27:8] <= write_data[27:8];
    reg [27:0] read_0;
    always @(posedge clock) read_0 <= entries[address_0];
    assign data_0 = read_0;
endmodule

// A memory with one write port. It does not reset. With a single entry, addresses are ignored.
module crosslane_ram_words (
    input wire clock,
    // A bit for each field to write.
    input wire write,
    // The entry to write.
    input wire [10:0] write_address,
    // Its new value.
    input wire [64:0] write_data,
    // The entry to read, for each read port.
    input wire [10:0] address_0,
    // What was read.
    output wire [64:0] data_0
);
    (* no_rw_check *) reg [64:0] entries [0:2047];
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
    input wire [7:0] packet_block,
    input wire [7:0] packet_last_word,
    input wire [4:0] packet_blocks,
    input wire [1:0] packet_input_lane,
    input wire packet_markable,
    input wire [2:0] packet_port,
    // The block to read, and to look up the link of.
    output wire [7:0] block,
    // The word to read.
    output wire [10:0] address,
    // A cycle after `address`: the word, below the flag for damage.
    input wire [64:0] stored,
    // A cycle after `block`: the block that follows it.
    input wire [7:0] link,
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
    output reg [7:0] freed_block,
    // A cycle after the last word's address: the packet's credit.
    output reg credit_valid,
    output reg [1:0] credit_lane,
    output reg [4:0] credit_blocks
);
    // The block of the cycle before.
    reg [7:0] previous;
    reg [1:0] countdown;
    // s.
    reg start;
    reg continuing;
    // Words not yet addressed.
    reg [7:0] left;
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
    wire [7:0] next_block_late;

    crosslane_delay_next_block next_block (
        .clock(clock),
        .early(link),
        .late(next_block_late)
    );

    assign block = start ? packet_block : ((|offset) ? previous : next_block_late);
    assign address = {block, offset};
    assign reading = start || continuing;
    assign ends = start ? 1'b0 : due;
    assign run_out = word_valid && !word_last && (word_bad || padding);

    always @(posedge clock) begin
        started <= start;
        word_valid <= fetching;
        word_last <= credit_valid;
        word_bad <= stored[64];
        word_data <= stored[63:0];
        free <= opened && !run_out;
        freed_block <= previous;
        credit_valid <= reading && ends;
        if (start) credit_lane <= packet_input_lane;
        if (start) credit_blocks <= packet_blocks;
        previous <= block;
        if (clear) countdown <= 2'd0;
        else if (pop) countdown <= delay;
        else if (|countdown) countdown <= countdown - 2'd1;
        start <= (pop && !(|delay)) || (countdown == 2'd1);
        continuing <= reading && !ends && !clear;
        if (start) left <= packet_last_word;
        else left <= left - 8'd1;
        if (start) due <= packet_last_word == 8'd1;
        else due <= left == 8'd2;
        if (reading && !ends) offset <= (offset + 3'd1) & 3'd7;
        else offset <= 3'd0;
        fetching <= reading;
        opened <= reading && !(|offset);
        padding <= run_out;
    end

    wire unused = &{1'b0, packet_markable, packet_port};
endmodule

// A value some cycles later, or at once.
module crosslane_delay_next_block (
    input wire clock,
    // The value now.
    input wire [7:0] early,
    // The value delayed.
    output wire [7:0] late
);
    reg [7:0] stages_0;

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
    input wire [7:0] last_word,
    // At m+2: what the timers must show a cycle later.
    output reg [7:0] cycles
);
    // The delay, less the three cycles by which a timer runs ahead of the packet's last word.
    reg [7:0] offset;
    // The number of the packet's last cycle: a short one holds its ports for the spacing.
    wire [7:0] last_cycle;

    assign last_cycle = last_word | {5'd0, !(|(last_word & 8'd248)) ? 3'd7 : 3'd0};

    always @(posedge clock) begin
        cycles <= last_cycle + offset;
        offset <= {6'd0, delay} - 8'd3;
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
    // At h+3: a packet joins this queue.
    input wire push_valid,
    input wire [2:0] push_port,
    input wire [1:0] push_lane,
    // At h+3: its first block.
    input wire [7:0] push_block,
    // From h+4: its descriptor.
    input wire [19:0] pushed,
    // At h+4: store that descriptor behind `predecessor`.
    output wire append,
    // The first block of the packet before it.
    output reg [7:0] predecessor,
    // For each lane, the outputs that a packet waits for. A new packet shows at h+4.
    output wire [7:0] requests_0,
    output wire [7:0] requests_1,
    output wire [7:0] requests_2,
    output wire [7:0] requests_3,
    // At m: this queue's oldest packet is matched.
    input wire pop_valid,
    input wire [2:0] pop_port,
    input wire [1:0] pop_lane,
    // From m+1: its descriptor.
    output reg [19:0] popped,
    // At m+1: there is another behind it.
    output wire followed,
    // At s+2: `successor` has been read.
    input wire fetched,
    // The descriptor stored behind the popped packet.
    input wire [19:0] successor
);
    reg [7:0] occupied_0;
    reg [7:0] occupied_1;
    reg [7:0] occupied_2;
    reg [7:0] occupied_3;
    wire [2:0] push_fan;
    wire [2:0] pop_fan;
    wire [4:0] push_queue;
    wire [4:0] pop_queue;
    wire [7:0] push_lane_occupied;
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
    wire emptying;
    wire refilling;
    wire [4:0] head_queue;
    wire [19:0] head;
    wire [19:0] heads_data_0;
    wire [7:0] tails_data_0;
    wire [7:0] tails_data_1;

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

    assign append = behind && !(crossed && was_last);
    assign requests_0 = occupied_0;
    assign requests_1 = occupied_1;
    assign requests_2 = occupied_2;
    assign requests_3 = occupied_3;
    assign followed = popping && !was_last;
    assign push_fan = push_port;
    assign pop_fan = pop_port;
    assign push_queue = {push_fan, push_lane};
    assign pop_queue = {pop_fan, pop_lane};
    assign push_lane_occupied = push_lane[1] ? (push_lane[0] ? occupied_3 : occupied_2) :
        (push_lane[0] ? occupied_1 : occupied_0);
    assign found_occupied = push_lane_occupied[push_fan];
    assign emptying = popping && was_last;
    assign refilling = fetched && !was_last;
    assign head_queue = refilling ? pop_queue : push_queue;
    assign head = refilling ? successor : pushed;

    always @(posedge clock) begin
        predecessor <= tails_data_1;
        if (pop_valid) popped <= heads_data_0;
        if (clear) occupied_0 <= 8'd0;
        else occupied_0 <= (occupied_0 & ~((emptying && (pop_lane == 2'd0)) ? (8'd1 << pop_fan) :
            8'd0)) | (((push_valid || linking) && (push_lane == 2'd0)) ? (8'd1 << push_fan) : 8'd0);
        if (clear) occupied_1 <= 8'd0;
        else occupied_1 <= (occupied_1 & ~((emptying && (pop_lane == 2'd1)) ? (8'd1 << pop_fan) :
            8'd0)) | (((push_valid || linking) && (push_lane == 2'd1)) ? (8'd1 << push_fan) : 8'd0);
        if (clear) occupied_2 <= 8'd0;
        else occupied_2 <= (occupied_2 & ~((emptying && (pop_lane == 2'd2)) ? (8'd1 << pop_fan) :
            8'd0)) | (((push_valid || linking) && (push_lane == 2'd2)) ? (8'd1 << push_fan) : 8'd0);
        if (clear) occupied_3 <= 8'd0;
        else occupied_3 <= (occupied_3 & ~((emptying && (pop_lane == 2'd3)) ? (8'd1 << pop_fan) :
            8'd0)) | (((push_valid || linking) && (push_lane == 2'd3)) ? (8'd1 << push_fan) : 8'd0);
        linking <= push_valid;
        behind <= push_valid && found_occupied;
        crossed <= (pop_valid || popping) && (pop_queue == push_queue);
        heading <= (linking && !append) || (heading && refilling);
        if (pop_valid) was_last <= heads_data_0[7:0] == tails_data_0;
        popping <= pop_valid;
    end
endmodule

// A memory with one write port. It does not reset. With a single entry, addresses are ignored.
module crosslane_ram_tails (
    input wire clock,
    // A bit for each field to write.
    input wire write,
    // The entry to write.
    input wire [4:0] write_address,
    // Its new value.
    input wire [7:0] write_data,
    // The entry to read, for each read port.
    input wire [4:0] address_0,
    input wire [4:0] address_1,
    // What was read.
    output wire [7:0] data_0,
    output wire [7:0] data_1
);
    reg [7:0] entries [0:31];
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
    input wire [4:0] write_address,
    // Its new value.
    input wire [19:0] write_data,
    // The entry to read, for each read port.
    input wire [4:0] address_0,
    // What was read.
    output wire [19:0] data_0
);
    reg [19:0] entries [0:31];
    always @(posedge clock) if (write) entries[write_address] <= write_data;
    assign data_0 = entries[address_0];
endmodule

// Packs a descriptor into a memory word, and unpacks another. Combinational.
module crosslane_packer (
    // The descriptor to pack.
    input wire [7:0] arriving_block,
    input wire [7:0] arriving_last_word,
    input wire [4:0] arriving_blocks,
    input wire [1:0] arriving_input_lane,
    input wire arriving_markable,
    input wire [2:0] arriving_port,
    // It, packed.
    output wire [19:0] to_memory,
    // The word to unpack.
    input wire [19:0] from_memory,
    // It, unpacked.
    output wire [7:0] leaving_block,
    output wire [7:0] leaving_last_word,
    output wire [4:0] leaving_blocks,
    output wire [1:0] leaving_input_lane,
    output wire leaving_markable,
    output wire [2:0] leaving_port
);
    wire [4:0] last_block;

    assign to_memory = {arriving_markable, arriving_input_lane, arriving_blocks[0],
        arriving_last_word, arriving_block};
    assign leaving_block = from_memory[7:0];
    assign leaving_last_word = from_memory[15:8];
    assign leaving_blocks = {(last_block[4:1] + {3'd0, last_block[0] || !from_memory[16]}),
        from_memory[16]};
    assign leaving_input_lane = from_memory[18:17];
    assign leaving_markable = from_memory[19];
    assign leaving_port = 3'd0;
    assign last_block = leaving_last_word[7:3];

    wire unused = &{1'b0, arriving_blocks[4:1], arriving_port};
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
    input wire [7:0] last_word,
    // The next free block.
    input wire [7:0] free_block,
    // Takes it.
    output wire allocate,
    // Three cycles after a word: the packet is shorter or longer than it said.
    output wire wrong_length,
    // Three cycles after a word: its sender ended the packet as bad.
    output wire arrived_bad,
    // Four cycles after a word: writes it.
    output reg write,
    // Where.
    output wire [10:0] address,
    // The word, below the flag for damage.
    output reg [64:0] data,
    // The block being written.
    output reg [7:0] block,
    // `block` is new, and follows `previous` in its packet.
    output reg link,
    // The block before.
    output reg [7:0] previous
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
    reg [7:0] left;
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
        if (goes_on) left <= left - 8'd1;
        else left <= last_word;
        if (goes_on) due <= left == 8'd1;
        else due <= !(|last_word);
        stops <= second_last || !word_valid;
        if (goes_on) offset <= (offset + 3'd1) & 3'd7;
        else offset <= 3'd0;
        written_offset <= offset;
    end

    wire unused = &{1'b0, third_valid};
endmodule

// The unused blocks of an input's buffer, in a ring. Credits keep it from running dry.
module crosslane_free_list (
    input wire clock,
    // Reset, which puts every block in.
    input wire sweep_active,
    input wire [12:0] sweep_index,
    input wire sweep_advertise,
    // The block that has been free longest.
    output wire [7:0] head,
    // Takes `head` out.
    input wire take,
    // Puts `block` in.
    input wire give,
    // The block given back.
    input wire [7:0] block
);
    reg [7:0] front;
    reg [7:0] back;
    wire [7:0] ring_data_0;

    crosslane_ram_ring ring (
        .clock(clock),
        .write(give || sweep_active),
        .write_address(sweep_active ? sweep_index[7:0] : back),
        .write_data(sweep_active ? sweep_index[7:0] : block),
        .address_0(front),
        .data_0(ring_data_0)
    );

    assign head = ring_data_0;

    always @(posedge clock) begin
        if (sweep_active) front <= 8'd0;
        else if (take) front <= front + 8'd1;
        if (sweep_active) back <= 8'd0;
        else if (give) back <= back + 8'd1;
    end

    wire unused = &{1'b0, sweep_index[12:8], sweep_advertise};
endmodule

// A memory with one write port. It does not reset. With a single entry, addresses are ignored.
module crosslane_ram_ring (
    input wire clock,
    // A bit for each field to write.
    input wire write,
    // The entry to write.
    input wire [7:0] write_address,
    // Its new value.
    input wire [7:0] write_data,
    // The entry to read, for each read port.
    input wire [7:0] address_0,
    // What was read.
    output wire [7:0] data_0
);
    (* no_rw_check *) reg [7:0] entries [0:255];
    always @(posedge clock) if (write) entries[write_address] <= write_data;
    assign data_0 = entries[address_0];
endmodule

// Decides whether a packet is stored, and keeps count of the credit that its sender has spent.
module crosslane_admission (
    input wire clock,
    // Reset.
    input wire sweep_active,
    input wire [12:0] sweep_index,
    input wire sweep_advertise,
    // The message on this input's control pins.
    input wire [31:0] advertised,
    // At h+1: a packet starts.
    input wire start,
    // At h+1: a packet starts that is not read.
    input wire too_soon,
    // At h+1: the lane that it came on.
    input wire [1:0] input_lane,
    // At h+2.
    input wire [1:0] header_lane,
    input wire header_lane_exists,
    input wire header_malformed,
    input wire [7:0] header_last_word,
    input wire [7:0] header_blocks,
    input wire header_has_fecn,
    // At h+2: it has an output.
    input wire routed,
    // At h+2: its output and output lane, valid if the SL has a lane.
    input wire target_valid,
    input wire [2:0] target_port,
    input wire [1:0] target_lane,
    // At h+3: the packet is stored, for this output and lane.
    output reg admitted_valid,
    output reg [2:0] admitted_port,
    output reg [1:0] admitted_lane,
    // At h+3: it is dropped, and its sender is owed credit.
    output reg refund,
    // At h+3: a bit for each cause to drop it.
    output reg [5:0] faults
);
    reg judging;
    reg unread;
    // The lane's credit before this packet. It never exceeds a lane's share, so the totals that it
    // comes from need only their low bits.
    reg [6:0] free;
    reg [6:0] spent;
    wire [4:0] causes;
    wire [6:0] limits_data_0;
    wire [6:0] received_data_0;

    crosslane_ram_limits limits (
        .clock(clock),
        .write(advertised[16]),
        .write_address(advertised[13:12]),
        .write_data(advertised[6:0]),
        .address_0(input_lane),
        .data_0(limits_data_0)
    );

    crosslane_ram_limits received (
        .clock(clock),
        .write(sweep_active ? 1'b1 : (judging && header_lane_exists)),
        .write_address(sweep_active ? sweep_index[1:0] : header_lane),
        .write_data(sweep_active ? 7'd0 : (spent + header_blocks[6:0])),
        .address_0(input_lane),
        .data_0(received_data_0)
    );

    assign causes = {!target_valid, !routed, ({1'b0, free} < header_blocks), !header_lane_exists,
        header_malformed};

    always @(posedge clock) begin
        admitted_valid <= judging && !(|causes);
        if (judging) admitted_port <= target_port;
        if (judging) admitted_lane <= target_lane;
        refund <= judging && header_lane_exists && (|causes);
        faults <= {(judging ? causes : 5'd0), unread};
        judging <= start;
        unread <= too_soon;
        free <= limits_data_0 - received_data_0;
        spent <= received_data_0;
    end

    wire unused = &{1'b0, sweep_index[12:2], sweep_advertise, advertised[11:7], advertised[15:14],
        advertised[31:17], header_last_word, header_has_fecn};
endmodule

// A memory with one write port. It does not reset. With a single entry, addresses are ignored.
module crosslane_ram_limits (
    input wire clock,
    // A bit for each field to write.
    input wire write,
    // The entry to write.
    input wire [1:0] write_address,
    // Its new value.
    input wire [6:0] write_data,
    // The entry to read, for each read port.
    input wire [1:0] address_0,
    // What was read.
    output wire [6:0] data_0
);
    reg [6:0] entries [0:3];
    always @(posedge clock) if (write) entries[write_address] <= write_data;
    assign data_0 = entries[address_0];
endmodule

// An input's tables: DLID to output, and then output and SL to lane.
module crosslane_router (
    input wire clock,
    // Writes the forwarding table.
    input wire route_write_valid,
    input wire [11:0] route_write_lid,
    input wire [3:0] route_write_entry,
    // Writes the SL-to-lane table.
    input wire lane_write_valid,
    input wire [6:0] lane_write_address,
    input wire [2:0] lane_write_entry,
    // At h.
    input wire [15:0] dlid,
    // At h+1.
    input wire [3:0] sl,
    // At h+2: the packet has an output.
    output reg routed,
    // At h+2: its output.
    output reg [2:0] port,
    // At h+2: it has an output lane.
    output wire has_lane,
    // At h+2: its output lane.
    output wire [1:0] lane
);
    reg in_table;
    reg [3:0] level;
    wire [3:0] routes_data_0;
    wire [2:0] lanes_data_0;

    crosslane_ram routes (
        .clock(clock),
        .write(route_write_valid),
        .write_address(route_write_lid),
        .write_data(route_write_entry),
        .address_0(dlid[11:0]),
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

    assign has_lane = lanes_data_0[0];
    assign lane = lanes_data_0[2:1];

    always @(posedge clock) begin
        routed <= in_table && routes_data_0[0];
        port <= routes_data_0[3:1];
        in_table <= dlid < 16'd4096;
        level <= sl;
    end
endmodule

// A memory with one write port. It does not reset. With a single entry, addresses are ignored.
module crosslane_ram_lanes (
    input wire clock,
    // A bit for each field to write.
    input wire write,
    // The entry to write.
    input wire [6:0] write_address,
    // Its new value.
    input wire [2:0] write_data,
    // The entry to read, for each read port.
    input wire [6:0] address_0,
    // What was read.
    output wire [2:0] data_0
);
    reg [2:0] entries [0:127];
    always @(posedge clock) if (write) entries[write_address] <= write_data;
    assign data_0 = entries[address_0];
endmodule

// A memory with one write port. It does not reset. With a single entry, addresses are ignored.
module crosslane_ram (
    input wire clock,
    // A bit for each field to write.
    input wire write,
    // The entry to write.
    input wire [11:0] write_address,
    // Its new value.
    input wire [3:0] write_data,
    // The entry to read, for each read port.
    input wire [11:0] address_0,
    // What was read.
    output wire [3:0] data_0
);
    reg [3:0] entries [0:4095];
    always @(posedge clock) if (write) entries[write_address] <= write_data;
    reg [3:0] read_0;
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
    // At h+1: a packet starts.
    output reg start,
    // At h+1: a packet starts too soon after the one before, and is not read.
    output reg too_soon,
    // At h+1: the lane that it came on.
    output wire [1:0] lane,
    // At h+1: its service level.
    output wire [3:0] sl,
    // From h+2 until the next packet's.
    output reg [1:0] header_lane,
    output reg header_lane_exists,
    output reg header_malformed,
    output reg [7:0] header_last_word,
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
    assign lane = lrh[5:4];
    assign sl = lrh[15:12];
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
        if (start) header_lane_exists <= lrh[7:4] < 4'd4;
        if (start) header_malformed <= (|lrh[3:0]) || (length < {6'd0, least}) || (length >
            11'd287);
        if (start) header_last_word <= last_unit[8:1];
        if (start) header_blocks <= {1'b0, length[10:4]} + 8'd1;
        if (start) header_has_fecn <= next_header[1];
        if (!ready) rest <= 3'd0;
        else if (|rest) rest <= rest - 3'd1;
        else if (starting) rest <= 3'd7;
    end

    wire unused = &{1'b0, on_pins[15:0], lrh[11:10], lrh[31:16], lrh[39:35], last_unit[0],
        last_unit[10:9]};
endmodule

// The registers that set FECN marking.
//
// Each output of this block is timed so that a write reaches packets and rounds together.
module crosslane_marking_registers (
    input wire clock,
    // Reset.
    input wire clear,
    // The access, four cycles after the pins.
    input wire access_read,
    input wire access_write,
    input wire [8:0] access_register,
    input wire [23:0] access_address,
    input wire [15:0] access_data,
    // What it reads here.
    output wire [15:0] value,
    // The fewest blocks that a packet needs to be marked.
    output reg [7:0] packet_size,
    // The backlog to exceed, plus one largest packet.
    output reg [11:0] level,
    // Eligible packets between two marks.
    output reg [15:0] rate,
    // The outputs that mark even as victims.
    output reg [7:0] victims
);
    reg [3:0] threshold;
    reg [15:0] marking_rate;
    reg [7:0] victim_mask;
    wire [8:0] writes;
    wire [7:0] addressed;
    wire [3:0] late_threshold_late;
    wire victim_exists;
    wire [2:0] victim_port;

    crosslane_delay late_threshold (
        .clock(clock),
        .early(threshold),
        .late(late_threshold_late)
    );

    crosslane_port_field_victim victim (
        .holder(access_address),
        .exists(victim_exists),
        .port(victim_port)
    );

    assign value = {12'd0, access_register[2] ? threshold : 4'd0} | (access_register[3] ?
        marking_rate : 16'd0) | {8'd0, access_register[4] ? packet_size : 8'd0} | {15'd0,
        access_register[5] && (|(victim_mask & addressed))};
    assign writes = access_write ? access_register : 9'd0;
    assign addressed = victim_exists ? (8'd1 << victim_port) : 8'd0;

    always @(posedge clock) begin
        if (clear) packet_size <= 8'd0;
        else if (writes[4]) packet_size <= access_data[7:0];
        if (late_threshold_late[3]) begin
            if (late_threshold_late[2]) begin
                if (late_threshold_late[1]) begin
                    if (late_threshold_late[0]) level <= 12'd22;
                    else level <= 12'd26;
                end
                else if (late_threshold_late[0]) level <= 12'd30;
                else level <= 12'd34;
            end
            else if (late_threshold_late[1]) begin
                if (late_threshold_late[0]) level <= 12'd38;
                else level <= 12'd42;
            end
            else if (late_threshold_late[0]) level <= 12'd46;
            else level <= 12'd50;
        end
        else if (late_threshold_late[2]) begin
            if (late_threshold_late[1]) begin
                if (late_threshold_late[0]) level <= 12'd54;
                else level <= 12'd58;
            end
            else if (late_threshold_late[0]) level <= 12'd62;
            else level <= 12'd66;
        end
        else if (late_threshold_late[1]) begin
            if (late_threshold_late[0]) level <= 12'd70;
            else level <= 12'd74;
        end
        else if (late_threshold_late[0]) level <= 12'd78;
        else level <= 12'd4095;
        rate <= marking_rate;
        victims <= victim_mask;
        if (clear) threshold <= 4'd0;
        else if (writes[2]) threshold <= access_data[3:0];
        if (clear) marking_rate <= 16'd0;
        else if (writes[3]) marking_rate <= access_data;
        if (clear) victim_mask <= 8'd0;
        else if (writes[5]) victim_mask <= (victim_mask & ~addressed) | (access_data[0] ? addressed
            : 8'd0);
    end

    wire unused = &{1'b0, access_read, writes[1:0], writes[8:6]};
endmodule

// Reads a port number out of an address or a value. Combinational.
module crosslane_port_field_victim (
    // What holds the number.
    input wire [23:0] holder,
    // It names a data port.
    output wire exists,
    // That port, counted from 0.
    output wire [2:0] port
);
    wire [7:0] number;

    assign exists = (|number) && (number <= 8'd8);
    assign port = number[2:0] - 3'd1;
    assign number = holder[9:2];

    wire unused = &{1'b0, holder[1:0], holder[23:10]};
endmodule

// A value some cycles later, or at once.
module crosslane_delay (
    input wire clock,
    // The value now.
    input wire [3:0] early,
    // The value delayed.
    output wire [3:0] late
);
    reg [3:0] stages_0;
    reg [3:0] stages_1;
    reg [3:0] stages_2;
    reg [3:0] stages_3;

    assign late = stages_3;

    always @(posedge clock) begin
        stages_0 <= early;
        stages_1 <= stages_0;
        stages_2 <= stages_1;
        stages_3 <= stages_2;
    end
endmodule

// Writes the inputs' tables, from the bus or with their contents after reset. Takes one cycle.
module crosslane_table_writer (
    input wire clock,
    // Reset, which puts LID n on port n, and SL n on lane n modulo the lanes.
    input wire sweep_active,
    input wire [12:0] sweep_index,
    input wire sweep_advertise,
    // The access, one cycle after the pins.
    input wire early_read,
    input wire early_write,
    input wire [8:0] early_register,
    input wire [23:0] early_address,
    input wire [15:0] early_data,
    // The access two cycles later still, as a packet reaches its second table that much later.
    input wire late_read,
    input wire late_write,
    input wire [8:0] late_register,
    input wire [23:0] late_address,
    input wire [15:0] late_data,
    // To every forwarding table.
    output reg route_valid,
    output reg [11:0] route_lid,
    output reg [3:0] route_entry,
    // To the SL-to-lane tables of `inputs`.
    output reg lane_valid,
    output reg [6:0] lane_address,
    output reg [2:0] lane_entry,
    // A bit for each input.
    output reg [7:0] inputs
);
    wire [15:0] lid;
    wire [3:0] sl;
    wire [3:0] swept_sl;
    wire [3:0] written_lane;
    wire target_exists;
    wire [2:0] target_port;
    wire input_field_exists;
    wire [2:0] input_field_port;
    wire output_field_exists;
    wire [2:0] output_field_port;

    crosslane_port_field_target target (
        .holder({8'd0, early_data}),
        .exists(target_exists),
        .port(target_port)
    );

    crosslane_port_field_input_field input_field (
        .holder(late_address),
        .exists(input_field_exists),
        .port(input_field_port)
    );

    crosslane_port_field_output_field output_field (
        .holder(late_address),
        .exists(output_field_exists),
        .port(output_field_port)
    );

    assign lid = early_address[17:2];
    assign sl = late_address[5:2];
    assign swept_sl = sweep_index[3:0];
    assign written_lane = late_data[3:0];

    always @(posedge clock) begin
        if (sweep_active) route_valid <= sweep_index < 13'd4096;
        else route_valid <= early_write && early_register[7] && (|lid) && (lid < 16'd4096);
        if (sweep_active) route_lid <= sweep_index[11:0];
        else route_lid <= lid[11:0];
        if (sweep_active) route_entry <= {(sweep_index[2:0] - 3'd1), ((|sweep_index) && (sweep_index
            <= 13'd8))};
        else route_entry <= {target_port, target_exists};
        if (sweep_active) lane_valid <= sweep_index[12:4] < 9'd8;
        else lane_valid <= late_write && late_register[8] && output_field_exists;
        if (sweep_active) lane_address <= sweep_index[6:0];
        else lane_address <= {output_field_port, sl};
        if (sweep_active) lane_entry <= {(swept_sl[1] ? (swept_sl[0] ? 2'd3 : 2'd2) : {1'b0,
            swept_sl[0] && 1'b1}), 1'b1};
        else if (written_lane < 4'd4) lane_entry <= {written_lane[1:0], 1'b1};
        else lane_entry <= 3'd0;
        if (sweep_active) inputs <= 8'd255;
        else if (input_field_exists) inputs <= 8'd1 << input_field_port;
        else inputs <= 8'd0;
    end

    wire unused = &{1'b0, sweep_advertise, early_read, early_register[6:0], early_register[8],
        early_address[1:0], early_address[23:18], late_read, late_register[7:0], late_data[15:4],
        swept_sl[3:2]};
endmodule

// Reads a port number out of an address or a value. Combinational.
module crosslane_port_field_output_field (
    // What holds the number.
    input wire [23:0] holder,
    // It names a data port.
    output wire exists,
    // That port, counted from 0.
    output wire [2:0] port
);
    wire [7:0] number;

    assign exists = (|number) && (number <= 8'd8);
    assign port = number[2:0] - 3'd1;
    assign number = holder[13:6];

    wire unused = &{1'b0, holder[5:0], holder[23:14]};
endmodule

// Reads a port number out of an address or a value. Combinational.
module crosslane_port_field_input_field (
    // What holds the number.
    input wire [23:0] holder,
    // It names a data port.
    output wire exists,
    // That port, counted from 0.
    output wire [2:0] port
);
    wire [7:0] number;

    assign exists = (|number) && (number <= 8'd8);
    assign port = number[2:0] - 3'd1;
    assign number = holder[21:14];

    wire unused = &{1'b0, holder[13:0], holder[23:22]};
endmodule

// Reads a port number out of an address or a value. Combinational.
module crosslane_port_field_target (
    // What holds the number.
    input wire [23:0] holder,
    // It names a data port.
    output wire exists,
    // That port, counted from 0.
    output wire [2:0] port
);
    wire [7:0] number;

    assign exists = (|number) && (number <= 8'd8);
    assign port = number[2:0] - 3'd1;
    assign number = holder[7:0];

    wire unused = &{1'b0, holder[23:8]};
endmodule

// The management bus: decodes an access, carries it down a pipeline, and answers reads.
module crosslane_bus (
    input wire clock,
    // Reset.
    input wire clear,
    // Accesses count only while this is high.
    input wire ready,
    // An access starts.
    input wire valid,
    // It is a write.
    input wire write,
    // Its byte address.
    input wire [23:0] address,
    // The value to write.
    input wire [31:0] write_data,
    // A read is answered, six cycles after it started.
    output reg read_valid,
    // The answer.
    output reg [31:0] read_data,
    // The access, one cycle after the pins.
    output reg first_read,
    output reg first_write,
    output reg [8:0] first_register,
    output reg [23:0] first_address,
    output reg [15:0] first_data,
    // Three cycles after the pins.
    output reg third_read,
    output reg third_write,
    output reg [8:0] third_register,
    output reg [23:0] third_address,
    output reg [15:0] third_data,
    // Four cycles after the pins, when registers are read and written.
    output reg fourth_read,
    output reg fourth_write,
    output reg [8:0] fourth_register,
    output reg [23:0] fourth_address,
    output reg [15:0] fourth_data,
    // What `fourth` reads in the marking registers.
    input wire [15:0] marking,
    // The fault counter that `fourth` reads.
    output wire [2:0] cause,
    // Each input's value of it, a cycle later.
    input wire [15:0] counts_0,
    input wire [15:0] counts_1,
    input wire [15:0] counts_2,
    input wire [15:0] counts_3,
    input wire [15:0] counts_4,
    input wire [15:0] counts_5,
    input wire [15:0] counts_6,
    input wire [15:0] counts_7
);
    reg second_read;
    reg second_write;
    reg [8:0] second_register;
    reg [23:0] second_address;
    reg [15:0] second_data;
    reg answering;
    reg [15:0] setting;
    reg counter;
    reg [2:0] counter_port;
    wire [8:0] decoder_register;
    wire fault_port_exists;
    wire [2:0] fault_port_port;

    crosslane_decoder decoder (
        .address(address),
        .register(decoder_register)
    );

    crosslane_port_field fault_port (
        .holder(fourth_address),
        .exists(fault_port_exists),
        .port(fault_port_port)
    );

    assign cause = fourth_address[4:2];

    always @(posedge clock) begin
        read_valid <= answering && !clear;
        read_data <= {16'd0, setting | (counter ? (counter_port[2] ? (counter_port[1] ?
            (counter_port[0] ? counts_7 : counts_6) : (counter_port[0] ? counts_5 : counts_4)) :
            (counter_port[1] ? (counter_port[0] ? counts_3 : counts_2) : (counter_port[0] ? counts_1
            : counts_0))) : 16'd0)};
        first_read <= ready && valid && !write;
        first_write <= ready && valid && write;
        first_register <= decoder_register;
        first_address <= address;
        first_data <= write_data[15:0];
        third_read <= second_read;
        third_write <= second_write;
        third_register <= second_register;
        third_address <= second_address;
        third_data <= second_data;
        fourth_read <= third_read;
        fourth_write <= third_write;
        fourth_register <= third_register;
        fourth_address <= third_address;
        fourth_data <= third_data;
        second_read <= first_read;
        second_write <= first_write;
        second_register <= first_register;
        second_address <= first_address;
        second_data <= first_data;
        answering <= fourth_read;
        setting <= marking | {12'd0, fourth_register[0] ? 4'd8 : 4'd0} | {13'd0, fourth_register[1]
            ? 3'd4 : 3'd0};
        counter <= fourth_register[6] && fault_port_exists;
        if (fault_port_exists) counter_port <= fault_port_port;
        else counter_port <= 3'd0;
    end

    wire unused = &{1'b0, write_data[31:16]};
endmodule

// Reads a port number out of an address or a value. Combinational.
module crosslane_port_field (
    // What holds the number.
    input wire [23:0] holder,
    // It names a data port.
    output wire exists,
    // That port, counted from 0.
    output wire [2:0] port
);
    wire [7:0] number;

    assign exists = (|number) && (number <= 8'd8);
    assign port = number[2:0] - 3'd1;
    assign number = holder[12:5];

    wire unused = &{1'b0, holder[4:0], holder[23:13]};
endmodule

// Which register of a map an address lies in. Combinational.
module crosslane_decoder (
    // A byte address.
    input wire [23:0] address,
    // A bit for each register.
    output wire [8:0] register
);
    assign register = {(address[23:22] == 2'd1), (address[23:18] == 6'd1), (address[23:13] ==
        11'd8), (address[23:10] == 14'd1), (address[23:2] == 22'd66), (address[23:2] == 22'd65),
        (address[23:2] == 22'd64), (address[23:2] == 22'd1), (address[23:2] == 22'd0)};

    wire unused = &{1'b0, address[1:0]};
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
    output reg [12:0] sweep_index,
    output reg sweep_advertise,
    // The walk is over.
    output reg ready
);
    always @(posedge clock) begin
        restart <= reset;
        if (reset) sweep_active <= 1'b1;
        else if (sweep_index == 13'd4099) sweep_active <= 1'b0;
        if (reset) sweep_index <= 13'd0;
        else if (!(sweep_index == 13'd4099)) sweep_index <= sweep_index + 13'd1;
        if (reset) sweep_advertise <= 1'b0;
        else if (sweep_index == 13'd4099) sweep_advertise <= 1'b0;
        else if (sweep_index == 13'd4095) sweep_advertise <= 1'b1;
        ready <= !sweep_active;
    end
endmodule

`default_nettype wire
