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
    // While it is low, packets for tx are discarded.
    input wire [7:0] link_up,
    // While it is high, they wait.
    input wire [7:0] hold,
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
        .link_up_0(link_up[0]),
        .link_up_1(link_up[1]),
        .link_up_2(link_up[2]),
        .link_up_3(link_up[3]),
        .link_up_4(link_up[4]),
        .link_up_5(link_up[5]),
        .link_up_6(link_up[6]),
        .link_up_7(link_up[7]),
        .hold_0(hold[0]),
        .hold_1(hold[1]),
        .hold_2(hold[2]),
        .hold_3(hold[3]),
        .hold_4(hold[4]),
        .hold_5(hold[5]),
        .hold_6(hold[6]),
        .hold_7(hold[7]),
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
    input wire link_up_0,
    input wire link_up_1,
    input wire link_up_2,
    input wire link_up_3,
    input wire link_up_4,
    input wire link_up_5,
    input wire link_up_6,
    input wire link_up_7,
    input wire hold_0,
    input wire hold_1,
    input wire hold_2,
    input wire hold_3,
    input wire hold_4,
    input wire hold_5,
    input wire hold_6,
    input wire hold_7,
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
    wire [12:0] sweeper_sweep_index;
    wire sweeper_sweep_advertise;
    wire sweeper_stock_clear;
    wire sweeper_stock_valid;
    wire [7:0] sweeper_stock_block;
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
    wire [2:0] bus_access_port;
    wire [31:0] bus_access_data;
    wire bus_access_writes;
    wire bus_access_write;
    wire bus_access_counting;
    wire tables_route_valid;
    wire [11:0] tables_route_lid;
    wire [3:0] tables_route_entry;
    wire tables_group_halves;
    wire tables_group_group;
    wire [7:0] tables_group_mask;
    wire tables_lane_valid;
    wire tables_lane_early;
    wire [6:0] tables_lane_address;
    wire [2:0] tables_lane_entry;
    wire [7:0] tables_inputs;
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
    wire [7:0] lanes_rules_high_limit_4;
    wire [4:0] lanes_rules_lifetime_4;
    wire [2:0] lanes_rules_stall_count_4;
    wire [7:0] lanes_rules_high_limit_5;
    wire [4:0] lanes_rules_lifetime_5;
    wire [2:0] lanes_rules_stall_count_5;
    wire [7:0] lanes_rules_high_limit_6;
    wire [4:0] lanes_rules_lifetime_6;
    wire [2:0] lanes_rules_stall_count_6;
    wire [7:0] lanes_rules_high_limit_7;
    wire [4:0] lanes_rules_lifetime_7;
    wire [2:0] lanes_rules_stall_count_7;
    wire [1:0] lanes_writes_tables_0;
    wire [1:0] lanes_writes_entry_0;
    wire [3:0] lanes_writes_lanes_0;
    wire [7:0] lanes_writes_spare_0;
    wire [1:0] lanes_writes_tables_1;
    wire [1:0] lanes_writes_entry_1;
    wire [3:0] lanes_writes_lanes_1;
    wire [7:0] lanes_writes_spare_1;
    wire [1:0] lanes_writes_tables_2;
    wire [1:0] lanes_writes_entry_2;
    wire [3:0] lanes_writes_lanes_2;
    wire [7:0] lanes_writes_spare_2;
    wire [1:0] lanes_writes_tables_3;
    wire [1:0] lanes_writes_entry_3;
    wire [3:0] lanes_writes_lanes_3;
    wire [7:0] lanes_writes_spare_3;
    wire [1:0] lanes_writes_tables_4;
    wire [1:0] lanes_writes_entry_4;
    wire [3:0] lanes_writes_lanes_4;
    wire [7:0] lanes_writes_spare_4;
    wire [1:0] lanes_writes_tables_5;
    wire [1:0] lanes_writes_entry_5;
    wire [3:0] lanes_writes_lanes_5;
    wire [7:0] lanes_writes_spare_5;
    wire [1:0] lanes_writes_tables_6;
    wire [1:0] lanes_writes_entry_6;
    wire [3:0] lanes_writes_lanes_6;
    wire [7:0] lanes_writes_spare_6;
    wire [1:0] lanes_writes_tables_7;
    wire [1:0] lanes_writes_entry_7;
    wire [3:0] lanes_writes_lanes_7;
    wire [7:0] lanes_writes_spare_7;
    wire lanes_weighted;
    wire [31:0] counters_value;
    wire [15:0] marking_0_value;
    wire [7:0] marking_0_packet_size;
    wire [11:0] marking_0_level;
    wire [15:0] marking_0_rate;
    wire marking_0_victims_0;
    wire marking_0_victims_1;
    wire marking_0_victims_2;
    wire marking_0_victims_3;
    wire marking_0_victims_4;
    wire marking_0_victims_5;
    wire marking_0_victims_6;
    wire marking_0_victims_7;
    wire [31:0] ingress_0_message;
    wire [16:0] ingress_0_events;
    wire [10:0] ingress_0_length;
    wire ingress_0_mail_valid;
    wire [2:0] ingress_0_mail_port;
    wire [1:0] ingress_0_mail_lane;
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
    wire [2:0] ingress_1_mail_port;
    wire [1:0] ingress_1_mail_lane;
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
    wire [2:0] ingress_2_mail_port;
    wire [1:0] ingress_2_mail_lane;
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
    wire [2:0] ingress_3_mail_port;
    wire [1:0] ingress_3_mail_lane;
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
    wire ingress_3_ticket_multicast;
    wire ingress_3_started;
    wire ingress_3_word_valid;
    wire ingress_3_word_last;
    wire ingress_3_word_bad;
    wire [63:0] ingress_3_word_data;
    wire [31:0] ingress_4_message;
    wire [16:0] ingress_4_events;
    wire [10:0] ingress_4_length;
    wire ingress_4_mail_valid;
    wire [2:0] ingress_4_mail_port;
    wire [1:0] ingress_4_mail_lane;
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
    wire ingress_4_ticket_multicast;
    wire ingress_4_started;
    wire ingress_4_word_valid;
    wire ingress_4_word_last;
    wire ingress_4_word_bad;
    wire [63:0] ingress_4_word_data;
    wire [31:0] ingress_5_message;
    wire [16:0] ingress_5_events;
    wire [10:0] ingress_5_length;
    wire ingress_5_mail_valid;
    wire [2:0] ingress_5_mail_port;
    wire [1:0] ingress_5_mail_lane;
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
    wire ingress_5_ticket_multicast;
    wire ingress_5_started;
    wire ingress_5_word_valid;
    wire ingress_5_word_last;
    wire ingress_5_word_bad;
    wire [63:0] ingress_5_word_data;
    wire [31:0] ingress_6_message;
    wire [16:0] ingress_6_events;
    wire [10:0] ingress_6_length;
    wire ingress_6_mail_valid;
    wire [2:0] ingress_6_mail_port;
    wire [1:0] ingress_6_mail_lane;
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
    wire ingress_6_ticket_multicast;
    wire ingress_6_started;
    wire ingress_6_word_valid;
    wire ingress_6_word_last;
    wire ingress_6_word_bad;
    wire [63:0] ingress_6_word_data;
    wire [31:0] ingress_7_message;
    wire [16:0] ingress_7_events;
    wire [10:0] ingress_7_length;
    wire ingress_7_mail_valid;
    wire [2:0] ingress_7_mail_port;
    wire [1:0] ingress_7_mail_lane;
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
    wire ingress_7_ticket_multicast;
    wire ingress_7_started;
    wire ingress_7_word_valid;
    wire ingress_7_word_last;
    wire ingress_7_word_bad;
    wire [63:0] ingress_7_word_data;
    wire [2:0] backlog_0_reports_port_0;
    wire [1:0] backlog_0_reports_lane_0;
    wire [4:0] backlog_0_reports_blocks_0;
    wire scheduler_running;
    wire [3:0] scheduler_phase;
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
    wire [7:0] scheduler_urgent_pops;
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
    wire scheduler_fates_urgent_0;
    wire scheduler_fates_discard_0;
    wire scheduler_fates_urgent_1;
    wire scheduler_fates_discard_1;
    wire scheduler_fates_urgent_2;
    wire scheduler_fates_discard_2;
    wire scheduler_fates_urgent_3;
    wire scheduler_fates_discard_3;
    wire scheduler_fates_urgent_4;
    wire scheduler_fates_discard_4;
    wire scheduler_fates_urgent_5;
    wire scheduler_fates_discard_5;
    wire scheduler_fates_urgent_6;
    wire scheduler_fates_discard_6;
    wire scheduler_fates_urgent_7;
    wire scheduler_fates_discard_7;
    wire [16:0] scheduler_events_0;
    wire [16:0] scheduler_events_1;
    wire [16:0] scheduler_events_2;
    wire [16:0] scheduler_events_3;
    wire [16:0] scheduler_events_4;
    wire [16:0] scheduler_events_5;
    wire [16:0] scheduler_events_6;
    wire [16:0] scheduler_events_7;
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
    wire crossbar_tickets_out_multicast_0;
    wire [7:0] crossbar_tickets_out_span_1;
    wire [4:0] crossbar_tickets_out_blocks_1;
    wire crossbar_tickets_out_markable_1;
    wire crossbar_tickets_out_multicast_1;
    wire [7:0] crossbar_tickets_out_span_2;
    wire [4:0] crossbar_tickets_out_blocks_2;
    wire crossbar_tickets_out_markable_2;
    wire crossbar_tickets_out_multicast_2;
    wire [7:0] crossbar_tickets_out_span_3;
    wire [4:0] crossbar_tickets_out_blocks_3;
    wire crossbar_tickets_out_markable_3;
    wire crossbar_tickets_out_multicast_3;
    wire [7:0] crossbar_tickets_out_span_4;
    wire [4:0] crossbar_tickets_out_blocks_4;
    wire crossbar_tickets_out_markable_4;
    wire crossbar_tickets_out_multicast_4;
    wire [7:0] crossbar_tickets_out_span_5;
    wire [4:0] crossbar_tickets_out_blocks_5;
    wire crossbar_tickets_out_markable_5;
    wire crossbar_tickets_out_multicast_5;
    wire [7:0] crossbar_tickets_out_span_6;
    wire [4:0] crossbar_tickets_out_blocks_6;
    wire crossbar_tickets_out_markable_6;
    wire crossbar_tickets_out_multicast_6;
    wire [7:0] crossbar_tickets_out_span_7;
    wire [4:0] crossbar_tickets_out_blocks_7;
    wire crossbar_tickets_out_markable_7;
    wire crossbar_tickets_out_multicast_7;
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
    wire [4:0] egress_0_blocks;
    wire egress_0_opening;
    wire [16:0] egress_0_events;
    wire [10:0] egress_0_length;
    wire [7:0] egress_0_booked;
    wire [7:0] egress_0_source;
    wire [3:0] egress_0_steering_pairs;
    wire egress_0_steering_seconds;
    wire egress_1_tx_valid;
    wire egress_1_tx_last;
    wire egress_1_tx_bad;
    wire [63:0] egress_1_tx_data;
    wire [3:0] egress_1_open;
    wire egress_1_outlook_soon;
    wire [1:0] egress_1_outlook_delay;
    wire [4:0] egress_1_blocks;
    wire egress_1_opening;
    wire [16:0] egress_1_events;
    wire [10:0] egress_1_length;
    wire [7:0] egress_1_booked;
    wire [7:0] egress_1_source;
    wire [3:0] egress_1_steering_pairs;
    wire egress_1_steering_seconds;
    wire egress_2_tx_valid;
    wire egress_2_tx_last;
    wire egress_2_tx_bad;
    wire [63:0] egress_2_tx_data;
    wire [3:0] egress_2_open;
    wire egress_2_outlook_soon;
    wire [1:0] egress_2_outlook_delay;
    wire [4:0] egress_2_blocks;
    wire egress_2_opening;
    wire [16:0] egress_2_events;
    wire [10:0] egress_2_length;
    wire [7:0] egress_2_booked;
    wire [7:0] egress_2_source;
    wire [3:0] egress_2_steering_pairs;
    wire egress_2_steering_seconds;
    wire egress_3_tx_valid;
    wire egress_3_tx_last;
    wire egress_3_tx_bad;
    wire [63:0] egress_3_tx_data;
    wire [3:0] egress_3_open;
    wire egress_3_outlook_soon;
    wire [1:0] egress_3_outlook_delay;
    wire [4:0] egress_3_blocks;
    wire egress_3_opening;
    wire [16:0] egress_3_events;
    wire [10:0] egress_3_length;
    wire [7:0] egress_3_booked;
    wire [7:0] egress_3_source;
    wire [3:0] egress_3_steering_pairs;
    wire egress_3_steering_seconds;
    wire egress_4_tx_valid;
    wire egress_4_tx_last;
    wire egress_4_tx_bad;
    wire [63:0] egress_4_tx_data;
    wire [3:0] egress_4_open;
    wire egress_4_outlook_soon;
    wire [1:0] egress_4_outlook_delay;
    wire [4:0] egress_4_blocks;
    wire egress_4_opening;
    wire [16:0] egress_4_events;
    wire [10:0] egress_4_length;
    wire [7:0] egress_4_booked;
    wire [7:0] egress_4_source;
    wire [3:0] egress_4_steering_pairs;
    wire egress_4_steering_seconds;
    wire egress_5_tx_valid;
    wire egress_5_tx_last;
    wire egress_5_tx_bad;
    wire [63:0] egress_5_tx_data;
    wire [3:0] egress_5_open;
    wire egress_5_outlook_soon;
    wire [1:0] egress_5_outlook_delay;
    wire [4:0] egress_5_blocks;
    wire egress_5_opening;
    wire [16:0] egress_5_events;
    wire [10:0] egress_5_length;
    wire [7:0] egress_5_booked;
    wire [7:0] egress_5_source;
    wire [3:0] egress_5_steering_pairs;
    wire egress_5_steering_seconds;
    wire egress_6_tx_valid;
    wire egress_6_tx_last;
    wire egress_6_tx_bad;
    wire [63:0] egress_6_tx_data;
    wire [3:0] egress_6_open;
    wire egress_6_outlook_soon;
    wire [1:0] egress_6_outlook_delay;
    wire [4:0] egress_6_blocks;
    wire egress_6_opening;
    wire [16:0] egress_6_events;
    wire [10:0] egress_6_length;
    wire [7:0] egress_6_booked;
    wire [7:0] egress_6_source;
    wire [3:0] egress_6_steering_pairs;
    wire egress_6_steering_seconds;
    wire egress_7_tx_valid;
    wire egress_7_tx_last;
    wire egress_7_tx_bad;
    wire [63:0] egress_7_tx_data;
    wire [3:0] egress_7_open;
    wire egress_7_outlook_soon;
    wire [1:0] egress_7_outlook_delay;
    wire [4:0] egress_7_blocks;
    wire egress_7_opening;
    wire [16:0] egress_7_events;
    wire [10:0] egress_7_length;
    wire [7:0] egress_7_booked;
    wire [7:0] egress_7_source;
    wire [3:0] egress_7_steering_pairs;
    wire egress_7_steering_seconds;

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
        .value({24'd0, lanes_value} | counters_value | {16'd0, marking_0_value})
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
        .rules_high_limit_4(lanes_rules_high_limit_4),
        .rules_lifetime_4(lanes_rules_lifetime_4),
        .rules_stall_count_4(lanes_rules_stall_count_4),
        .rules_high_limit_5(lanes_rules_high_limit_5),
        .rules_lifetime_5(lanes_rules_lifetime_5),
        .rules_stall_count_5(lanes_rules_stall_count_5),
        .rules_high_limit_6(lanes_rules_high_limit_6),
        .rules_lifetime_6(lanes_rules_lifetime_6),
        .rules_stall_count_6(lanes_rules_stall_count_6),
        .rules_high_limit_7(lanes_rules_high_limit_7),
        .rules_lifetime_7(lanes_rules_lifetime_7),
        .rules_stall_count_7(lanes_rules_stall_count_7),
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
        .writes_tables_4(lanes_writes_tables_4),
        .writes_entry_4(lanes_writes_entry_4),
        .writes_lanes_4(lanes_writes_lanes_4),
        .writes_spare_4(lanes_writes_spare_4),
        .writes_tables_5(lanes_writes_tables_5),
        .writes_entry_5(lanes_writes_entry_5),
        .writes_lanes_5(lanes_writes_lanes_5),
        .writes_spare_5(lanes_writes_spare_5),
        .writes_tables_6(lanes_writes_tables_6),
        .writes_entry_6(lanes_writes_entry_6),
        .writes_lanes_6(lanes_writes_lanes_6),
        .writes_spare_6(lanes_writes_spare_6),
        .writes_tables_7(lanes_writes_tables_7),
        .writes_entry_7(lanes_writes_entry_7),
        .writes_lanes_7(lanes_writes_lanes_7),
        .writes_spare_7(lanes_writes_spare_7),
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
        .events_flags_4(ingress_4_events | scheduler_events_4 | egress_4_events),
        .events_received_4(ingress_4_length),
        .events_sent_4(egress_4_length),
        .events_flags_5(ingress_5_events | scheduler_events_5 | egress_5_events),
        .events_received_5(ingress_5_length),
        .events_sent_5(egress_5_length),
        .events_flags_6(ingress_6_events | scheduler_events_6 | egress_6_events),
        .events_received_6(ingress_6_length),
        .events_sent_6(egress_6_length),
        .events_flags_7(ingress_7_events | scheduler_events_7 | egress_7_events),
        .events_received_7(ingress_7_length),
        .events_sent_7(egress_7_length),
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

    crosslane_marking_registers marking_0 (
        .clock(clock),
        .clear(sweeper_sweep_active),
        .access_register(bus_access_register),
        .access_address(bus_access_address),
        .access_has_port(bus_access_has_port),
        .access_port(bus_access_port),
        .access_data(bus_access_data),
        .access_writes(bus_access_writes),
        .access_write(bus_access_write),
        .access_counting(bus_access_counting),
        .value(marking_0_value),
        .packet_size(marking_0_packet_size),
        .level(marking_0_level),
        .rate(marking_0_rate),
        .victims_0(marking_0_victims_0),
        .victims_1(marking_0_victims_1),
        .victims_2(marking_0_victims_2),
        .victims_3(marking_0_victims_3),
        .victims_4(marking_0_victims_4),
        .victims_5(marking_0_victims_5),
        .victims_6(marking_0_victims_6),
        .victims_7(marking_0_victims_7)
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
        .port(3'd0),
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
        .directed_port(3'd7),
        .directed_lane(2'd0),
        .lane_write_valid(tables_lane_valid && tables_inputs[0]),
        .lane_write_early(tables_lane_early && tables_inputs[0]),
        .lane_write_address(tables_lane_address),
        .lane_write_entry(tables_lane_entry),
        .packet_size(marking_0_packet_size),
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
        .requests_1(ingress_0_requests_1),
        .requests_2(ingress_0_requests_2),
        .requests_3(ingress_0_requests_3),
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
        .port(3'd1),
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
        .directed_port(3'd7),
        .directed_lane(2'd0),
        .lane_write_valid(tables_lane_valid && tables_inputs[1]),
        .lane_write_early(tables_lane_early && tables_inputs[1]),
        .lane_write_address(tables_lane_address),
        .lane_write_entry(tables_lane_entry),
        .packet_size(marking_0_packet_size),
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
        .requests_1(ingress_1_requests_1),
        .requests_2(ingress_1_requests_2),
        .requests_3(ingress_1_requests_3),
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
        .port(3'd2),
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
        .directed_port(3'd7),
        .directed_lane(2'd0),
        .lane_write_valid(tables_lane_valid && tables_inputs[2]),
        .lane_write_early(tables_lane_early && tables_inputs[2]),
        .lane_write_address(tables_lane_address),
        .lane_write_entry(tables_lane_entry),
        .packet_size(marking_0_packet_size),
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
        .requests_1(ingress_2_requests_1),
        .requests_2(ingress_2_requests_2),
        .requests_3(ingress_2_requests_3),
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
        .port(3'd3),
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
        .directed_port(3'd7),
        .directed_lane(2'd0),
        .lane_write_valid(tables_lane_valid && tables_inputs[3]),
        .lane_write_early(tables_lane_early && tables_inputs[3]),
        .lane_write_address(tables_lane_address),
        .lane_write_entry(tables_lane_entry),
        .packet_size(marking_0_packet_size),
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
        .requests_1(ingress_3_requests_1),
        .requests_2(ingress_3_requests_2),
        .requests_3(ingress_3_requests_3),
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

    crosslane_ingress ingress_4 (
        .clock(clock),
        .sweep_active(sweeper_sweep_active),
        .sweep_index(sweeper_sweep_index),
        .sweep_advertise(sweeper_sweep_advertise),
        .stock_clear(sweeper_stock_clear),
        .stock_valid(sweeper_stock_valid),
        .stock_block(sweeper_stock_block),
        .ready(sweeper_ready),
        .port(3'd4),
        .rx_valid(rx_valid_4),
        .rx_last(rx_last_4),
        .rx_bad(rx_bad_4),
        .rx_data(rx_data_4),
        .message(ingress_4_message),
        .route_write_valid(tables_route_valid),
        .route_write_lid(tables_route_lid),
        .route_write_entry(tables_route_entry),
        .group_write_halves(tables_group_halves),
        .group_write_group(tables_group_group),
        .group_write_mask(tables_group_mask),
        .directed_valid(1'b0),
        .directed_port(3'd7),
        .directed_lane(2'd0),
        .lane_write_valid(tables_lane_valid && tables_inputs[4]),
        .lane_write_early(tables_lane_early && tables_inputs[4]),
        .lane_write_address(tables_lane_address),
        .lane_write_entry(tables_lane_entry),
        .packet_size(marking_0_packet_size),
        .events(ingress_4_events),
        .length(ingress_4_length),
        .sample(scheduler_sample),
        .mail_valid(ingress_4_mail_valid),
        .mail_port(ingress_4_mail_port),
        .mail_lane(ingress_4_mail_lane),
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
        .urgent_pop(scheduler_urgent_pops[4]),
        .delay(scheduler_delays_4),
        .ticket_span(ingress_4_ticket_span),
        .ticket_blocks(ingress_4_ticket_blocks),
        .ticket_markable(ingress_4_ticket_markable),
        .ticket_multicast(ingress_4_ticket_multicast),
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
        .stock_clear(sweeper_stock_clear),
        .stock_valid(sweeper_stock_valid),
        .stock_block(sweeper_stock_block),
        .ready(sweeper_ready),
        .port(3'd5),
        .rx_valid(rx_valid_5),
        .rx_last(rx_last_5),
        .rx_bad(rx_bad_5),
        .rx_data(rx_data_5),
        .message(ingress_5_message),
        .route_write_valid(tables_route_valid),
        .route_write_lid(tables_route_lid),
        .route_write_entry(tables_route_entry),
        .group_write_halves(tables_group_halves),
        .group_write_group(tables_group_group),
        .group_write_mask(tables_group_mask),
        .directed_valid(1'b0),
        .directed_port(3'd7),
        .directed_lane(2'd0),
        .lane_write_valid(tables_lane_valid && tables_inputs[5]),
        .lane_write_early(tables_lane_early && tables_inputs[5]),
        .lane_write_address(tables_lane_address),
        .lane_write_entry(tables_lane_entry),
        .packet_size(marking_0_packet_size),
        .events(ingress_5_events),
        .length(ingress_5_length),
        .sample(scheduler_sample),
        .mail_valid(ingress_5_mail_valid),
        .mail_port(ingress_5_mail_port),
        .mail_lane(ingress_5_mail_lane),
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
        .urgent_pop(scheduler_urgent_pops[5]),
        .delay(scheduler_delays_5),
        .ticket_span(ingress_5_ticket_span),
        .ticket_blocks(ingress_5_ticket_blocks),
        .ticket_markable(ingress_5_ticket_markable),
        .ticket_multicast(ingress_5_ticket_multicast),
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
        .stock_clear(sweeper_stock_clear),
        .stock_valid(sweeper_stock_valid),
        .stock_block(sweeper_stock_block),
        .ready(sweeper_ready),
        .port(3'd6),
        .rx_valid(rx_valid_6),
        .rx_last(rx_last_6),
        .rx_bad(rx_bad_6),
        .rx_data(rx_data_6),
        .message(ingress_6_message),
        .route_write_valid(tables_route_valid),
        .route_write_lid(tables_route_lid),
        .route_write_entry(tables_route_entry),
        .group_write_halves(tables_group_halves),
        .group_write_group(tables_group_group),
        .group_write_mask(tables_group_mask),
        .directed_valid(1'b0),
        .directed_port(3'd7),
        .directed_lane(2'd0),
        .lane_write_valid(tables_lane_valid && tables_inputs[6]),
        .lane_write_early(tables_lane_early && tables_inputs[6]),
        .lane_write_address(tables_lane_address),
        .lane_write_entry(tables_lane_entry),
        .packet_size(marking_0_packet_size),
        .events(ingress_6_events),
        .length(ingress_6_length),
        .sample(scheduler_sample),
        .mail_valid(ingress_6_mail_valid),
        .mail_port(ingress_6_mail_port),
        .mail_lane(ingress_6_mail_lane),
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
        .urgent_pop(scheduler_urgent_pops[6]),
        .delay(scheduler_delays_6),
        .ticket_span(ingress_6_ticket_span),
        .ticket_blocks(ingress_6_ticket_blocks),
        .ticket_markable(ingress_6_ticket_markable),
        .ticket_multicast(ingress_6_ticket_multicast),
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
        .stock_clear(sweeper_stock_clear),
        .stock_valid(sweeper_stock_valid),
        .stock_block(sweeper_stock_block),
        .ready(sweeper_ready),
        .port(3'd7),
        .rx_valid(rx_valid_7),
        .rx_last(rx_last_7),
        .rx_bad(rx_bad_7),
        .rx_data(rx_data_7),
        .message(ingress_7_message),
        .route_write_valid(tables_route_valid),
        .route_write_lid(tables_route_lid),
        .route_write_entry(tables_route_entry),
        .group_write_halves(tables_group_halves),
        .group_write_group(tables_group_group),
        .group_write_mask(tables_group_mask),
        .directed_valid(1'b0),
        .directed_port(3'd7),
        .directed_lane(2'd0),
        .lane_write_valid(tables_lane_valid && tables_inputs[7]),
        .lane_write_early(tables_lane_early && tables_inputs[7]),
        .lane_write_address(tables_lane_address),
        .lane_write_entry(tables_lane_entry),
        .packet_size(marking_0_packet_size),
        .events(ingress_7_events),
        .length(ingress_7_length),
        .sample(scheduler_sample),
        .mail_valid(ingress_7_mail_valid),
        .mail_port(ingress_7_mail_port),
        .mail_lane(ingress_7_mail_lane),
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
        .urgent_pop(scheduler_urgent_pops[7]),
        .delay(scheduler_delays_7),
        .ticket_span(ingress_7_ticket_span),
        .ticket_blocks(ingress_7_ticket_blocks),
        .ticket_markable(ingress_7_ticket_markable),
        .ticket_multicast(ingress_7_ticket_multicast),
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
        .link_up_0(link_up_0),
        .link_up_1(link_up_1),
        .link_up_2(link_up_2),
        .link_up_3(link_up_3),
        .link_up_4(link_up_4),
        .link_up_5(link_up_5),
        .link_up_6(link_up_6),
        .link_up_7(link_up_7),
        .hold_0(hold_0),
        .hold_1(hold_1),
        .hold_2(hold_2),
        .hold_3(hold_3),
        .hold_4(hold_4),
        .hold_5(hold_5),
        .hold_6(hold_6),
        .hold_7(hold_7),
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
        .rules_high_limit_4(lanes_rules_high_limit_4),
        .rules_lifetime_4(lanes_rules_lifetime_4),
        .rules_stall_count_4(lanes_rules_stall_count_4),
        .rules_high_limit_5(lanes_rules_high_limit_5),
        .rules_lifetime_5(lanes_rules_lifetime_5),
        .rules_stall_count_5(lanes_rules_stall_count_5),
        .rules_high_limit_6(lanes_rules_high_limit_6),
        .rules_lifetime_6(lanes_rules_lifetime_6),
        .rules_stall_count_6(lanes_rules_stall_count_6),
        .rules_high_limit_7(lanes_rules_high_limit_7),
        .rules_lifetime_7(lanes_rules_lifetime_7),
        .rules_stall_count_7(lanes_rules_stall_count_7),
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
        .writes_tables_4(lanes_writes_tables_4),
        .writes_entry_4(lanes_writes_entry_4),
        .writes_lanes_4(lanes_writes_lanes_4),
        .writes_spare_4(lanes_writes_spare_4),
        .writes_tables_5(lanes_writes_tables_5),
        .writes_entry_5(lanes_writes_entry_5),
        .writes_lanes_5(lanes_writes_lanes_5),
        .writes_spare_5(lanes_writes_spare_5),
        .writes_tables_6(lanes_writes_tables_6),
        .writes_entry_6(lanes_writes_entry_6),
        .writes_lanes_6(lanes_writes_lanes_6),
        .writes_spare_6(lanes_writes_spare_6),
        .writes_tables_7(lanes_writes_tables_7),
        .writes_entry_7(lanes_writes_entry_7),
        .writes_lanes_7(lanes_writes_lanes_7),
        .writes_spare_7(lanes_writes_spare_7),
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
        .mail_valid_4(ingress_4_mail_valid),
        .mail_port_4(ingress_4_mail_port),
        .mail_lane_4(ingress_4_mail_lane),
        .mail_valid_5(ingress_5_mail_valid),
        .mail_port_5(ingress_5_mail_port),
        .mail_lane_5(ingress_5_mail_lane),
        .mail_valid_6(ingress_6_mail_valid),
        .mail_port_6(ingress_6_mail_port),
        .mail_lane_6(ingress_6_mail_lane),
        .mail_valid_7(ingress_7_mail_valid),
        .mail_port_7(ingress_7_mail_port),
        .mail_lane_7(ingress_7_mail_lane),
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
        .credited_0(egress_0_open),
        .credited_1(egress_1_open),
        .credited_2(egress_2_open),
        .credited_3(egress_3_open),
        .credited_4(egress_4_open),
        .credited_5(egress_5_open),
        .credited_6(egress_6_open),
        .credited_7(egress_7_open),
        .blocks_0(egress_0_blocks),
        .blocks_1(egress_1_blocks),
        .blocks_2(egress_2_blocks),
        .blocks_3(egress_3_blocks),
        .blocks_4(egress_4_blocks),
        .blocks_5(egress_5_blocks),
        .blocks_6(egress_6_blocks),
        .blocks_7(egress_7_blocks),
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
        .phase(scheduler_phase),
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
        .urgent_pops(scheduler_urgent_pops),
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
        .bookings_lane_7(scheduler_bookings_lane_7),
        .fates_urgent_0(scheduler_fates_urgent_0),
        .fates_discard_0(scheduler_fates_discard_0),
        .fates_urgent_1(scheduler_fates_urgent_1),
        .fates_discard_1(scheduler_fates_discard_1),
        .fates_urgent_2(scheduler_fates_urgent_2),
        .fates_discard_2(scheduler_fates_discard_2),
        .fates_urgent_3(scheduler_fates_urgent_3),
        .fates_discard_3(scheduler_fates_discard_3),
        .fates_urgent_4(scheduler_fates_urgent_4),
        .fates_discard_4(scheduler_fates_discard_4),
        .fates_urgent_5(scheduler_fates_urgent_5),
        .fates_discard_5(scheduler_fates_discard_5),
        .fates_urgent_6(scheduler_fates_urgent_6),
        .fates_discard_6(scheduler_fates_discard_6),
        .fates_urgent_7(scheduler_fates_urgent_7),
        .fates_discard_7(scheduler_fates_discard_7),
        .events_0(scheduler_events_0),
        .events_1(scheduler_events_1),
        .events_2(scheduler_events_2),
        .events_3(scheduler_events_3),
        .events_4(scheduler_events_4),
        .events_5(scheduler_events_5),
        .events_6(scheduler_events_6),
        .events_7(scheduler_events_7)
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
        .tickets_in_span_4(ingress_4_ticket_span),
        .tickets_in_blocks_4(ingress_4_ticket_blocks),
        .tickets_in_markable_4(ingress_4_ticket_markable),
        .tickets_in_multicast_4(ingress_4_ticket_multicast),
        .tickets_in_span_5(ingress_5_ticket_span),
        .tickets_in_blocks_5(ingress_5_ticket_blocks),
        .tickets_in_markable_5(ingress_5_ticket_markable),
        .tickets_in_multicast_5(ingress_5_ticket_multicast),
        .tickets_in_span_6(ingress_6_ticket_span),
        .tickets_in_blocks_6(ingress_6_ticket_blocks),
        .tickets_in_markable_6(ingress_6_ticket_markable),
        .tickets_in_multicast_6(ingress_6_ticket_multicast),
        .tickets_in_span_7(ingress_7_ticket_span),
        .tickets_in_blocks_7(ingress_7_ticket_blocks),
        .tickets_in_markable_7(ingress_7_ticket_markable),
        .tickets_in_multicast_7(ingress_7_ticket_multicast),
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
        .steering_pairs_0(egress_0_steering_pairs),
        .steering_seconds_0(egress_0_steering_seconds),
        .steering_pairs_1(egress_1_steering_pairs),
        .steering_seconds_1(egress_1_steering_seconds),
        .steering_pairs_2(egress_2_steering_pairs),
        .steering_seconds_2(egress_2_steering_seconds),
        .steering_pairs_3(egress_3_steering_pairs),
        .steering_seconds_3(egress_3_steering_seconds),
        .steering_pairs_4(egress_4_steering_pairs),
        .steering_seconds_4(egress_4_steering_seconds),
        .steering_pairs_5(egress_5_steering_pairs),
        .steering_seconds_5(egress_5_steering_seconds),
        .steering_pairs_6(egress_6_steering_pairs),
        .steering_seconds_6(egress_6_steering_seconds),
        .steering_pairs_7(egress_7_steering_pairs),
        .steering_seconds_7(egress_7_steering_seconds),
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
        .tickets_out_span_4(crossbar_tickets_out_span_4),
        .tickets_out_blocks_4(crossbar_tickets_out_blocks_4),
        .tickets_out_markable_4(crossbar_tickets_out_markable_4),
        .tickets_out_multicast_4(crossbar_tickets_out_multicast_4),
        .tickets_out_span_5(crossbar_tickets_out_span_5),
        .tickets_out_blocks_5(crossbar_tickets_out_blocks_5),
        .tickets_out_markable_5(crossbar_tickets_out_markable_5),
        .tickets_out_multicast_5(crossbar_tickets_out_multicast_5),
        .tickets_out_span_6(crossbar_tickets_out_span_6),
        .tickets_out_blocks_6(crossbar_tickets_out_blocks_6),
        .tickets_out_markable_6(crossbar_tickets_out_markable_6),
        .tickets_out_multicast_6(crossbar_tickets_out_multicast_6),
        .tickets_out_span_7(crossbar_tickets_out_span_7),
        .tickets_out_blocks_7(crossbar_tickets_out_blocks_7),
        .tickets_out_markable_7(crossbar_tickets_out_markable_7),
        .tickets_out_multicast_7(crossbar_tickets_out_multicast_7),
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
        .word_data(crossbar_words_out_data_0),
        .rule_level_0(marking_0_level),
        .rule_rate_0(marking_0_rate),
        .rule_marks_as_victim_0(marking_0_victims_0),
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
        .word_data(crossbar_words_out_data_1),
        .rule_level_0(marking_0_level),
        .rule_rate_0(marking_0_rate),
        .rule_marks_as_victim_0(marking_0_victims_1),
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
        .word_data(crossbar_words_out_data_2),
        .rule_level_0(marking_0_level),
        .rule_rate_0(marking_0_rate),
        .rule_marks_as_victim_0(marking_0_victims_2),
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
        .word_data(crossbar_words_out_data_3),
        .rule_level_0(marking_0_level),
        .rule_rate_0(marking_0_rate),
        .rule_marks_as_victim_0(marking_0_victims_3),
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
        .fate_urgent(scheduler_fates_urgent_4),
        .fate_discard(scheduler_fates_discard_4),
        .blocks(egress_4_blocks),
        .opening(egress_4_opening),
        .events(egress_4_events),
        .length(egress_4_length),
        .ticket_span(crossbar_tickets_out_span_4),
        .ticket_blocks(crossbar_tickets_out_blocks_4),
        .ticket_markable(crossbar_tickets_out_markable_4),
        .ticket_multicast(crossbar_tickets_out_multicast_4),
        .started(crossbar_started_out_4),
        .booked(egress_4_booked),
        .source(egress_4_source),
        .steering_pairs(egress_4_steering_pairs),
        .steering_seconds(egress_4_steering_seconds),
        .word_valid(crossbar_words_out_valid_4),
        .word_last(crossbar_words_out_last_4),
        .word_bad(crossbar_words_out_bad_4),
        .word_data(crossbar_words_out_data_4),
        .rule_level_0(marking_0_level),
        .rule_rate_0(marking_0_rate),
        .rule_marks_as_victim_0(marking_0_victims_4),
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
        .fate_urgent(scheduler_fates_urgent_5),
        .fate_discard(scheduler_fates_discard_5),
        .blocks(egress_5_blocks),
        .opening(egress_5_opening),
        .events(egress_5_events),
        .length(egress_5_length),
        .ticket_span(crossbar_tickets_out_span_5),
        .ticket_blocks(crossbar_tickets_out_blocks_5),
        .ticket_markable(crossbar_tickets_out_markable_5),
        .ticket_multicast(crossbar_tickets_out_multicast_5),
        .started(crossbar_started_out_5),
        .booked(egress_5_booked),
        .source(egress_5_source),
        .steering_pairs(egress_5_steering_pairs),
        .steering_seconds(egress_5_steering_seconds),
        .word_valid(crossbar_words_out_valid_5),
        .word_last(crossbar_words_out_last_5),
        .word_bad(crossbar_words_out_bad_5),
        .word_data(crossbar_words_out_data_5),
        .rule_level_0(marking_0_level),
        .rule_rate_0(marking_0_rate),
        .rule_marks_as_victim_0(marking_0_victims_5),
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
        .fate_urgent(scheduler_fates_urgent_6),
        .fate_discard(scheduler_fates_discard_6),
        .blocks(egress_6_blocks),
        .opening(egress_6_opening),
        .events(egress_6_events),
        .length(egress_6_length),
        .ticket_span(crossbar_tickets_out_span_6),
        .ticket_blocks(crossbar_tickets_out_blocks_6),
        .ticket_markable(crossbar_tickets_out_markable_6),
        .ticket_multicast(crossbar_tickets_out_multicast_6),
        .started(crossbar_started_out_6),
        .booked(egress_6_booked),
        .source(egress_6_source),
        .steering_pairs(egress_6_steering_pairs),
        .steering_seconds(egress_6_steering_seconds),
        .word_valid(crossbar_words_out_valid_6),
        .word_last(crossbar_words_out_last_6),
        .word_bad(crossbar_words_out_bad_6),
        .word_data(crossbar_words_out_data_6),
        .rule_level_0(marking_0_level),
        .rule_rate_0(marking_0_rate),
        .rule_marks_as_victim_0(marking_0_victims_6),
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
        .fate_urgent(scheduler_fates_urgent_7),
        .fate_discard(scheduler_fates_discard_7),
        .blocks(egress_7_blocks),
        .opening(egress_7_opening),
        .events(egress_7_events),
        .length(egress_7_length),
        .ticket_span(crossbar_tickets_out_span_7),
        .ticket_blocks(crossbar_tickets_out_blocks_7),
        .ticket_markable(crossbar_tickets_out_markable_7),
        .ticket_multicast(crossbar_tickets_out_multicast_7),
        .started(crossbar_started_out_7),
        .booked(egress_7_booked),
        .source(egress_7_source),
        .steering_pairs(egress_7_steering_pairs),
        .steering_seconds(egress_7_steering_seconds),
        .word_valid(crossbar_words_out_valid_7),
        .word_last(crossbar_words_out_last_7),
        .word_bad(crossbar_words_out_bad_7),
        .word_data(crossbar_words_out_data_7),
        .rule_level_0(marking_0_level),
        .rule_rate_0(marking_0_rate),
        .rule_marks_as_victim_0(marking_0_victims_7),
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
    assign s_axil_awready = bus_write_ready;
    assign s_axil_wready = bus_write_ready;
    assign s_axil_bvalid = bus_bvalid;
    assign s_axil_bresp = bus_bresp;
    assign s_axil_arready = bus_read_ready;
    assign s_axil_rvalid = bus_rvalid;
    assign s_axil_rdata = bus_rdata;
    assign s_axil_rresp = 2'd0;

    wire unused = &{1'b0, egress_0_opening, egress_1_opening, egress_2_opening, egress_3_opening,
        egress_4_opening, egress_5_opening, egress_6_opening, egress_7_opening};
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
    // From m: what becomes of it.
    input wire fate_urgent,
    input wire fate_discard,
    // At m+2: its credit.
    output reg [4:0] blocks,
    // Its first word is on the pins in the next cycle.
    output wire opening,
    // With a first word: a bit for each event.
    output reg [16:0] events,
    // With a first word: its PktLen.
    output wire [10:0] length,
    // The booked input's packet.
    input wire [7:0] ticket_span,
    input wire [4:0] ticket_blocks,
    input wire ticket_markable,
    input wire ticket_multicast,
    // The booked input is at s+1.
    input wire started,
    // From m+1: a bit for the booked input.
    output wire [7:0] booked,
    // A bit for the input to take words from.
    output wire [7:0] source,
    // The same, for as long as its data count.
    output wire [3:0] steering_pairs,
    output wire steering_seconds,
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
    reg markable;
    reg backlogged;
    reg spends;
    wire charge_late;
    wire timer_outlook_soon;
    wire [1:0] timer_outlook_delay;
    wire [3:0] credits_open;
    wire [3:0] credits_exhausted;
    wire marker_0_mark;
    wire [7:0] transmitter_booked;
    wire [7:0] transmitter_source;
    wire [3:0] transmitter_steering_pairs;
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
        .backlogged(backlogged),
        .markable(markable),
        .mark(marker_0_mark)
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
        .mark(marker_0_mark),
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
    // From m: what becomes of it.
    input wire fate_urgent,
    input wire fate_discard,
    // The booked input is at s+1.
    input wire started,
    // At s+2: mark the packet.
    input wire mark,
    // From m+1: a bit for the booked input.
    output reg [7:0] booked,
    // A bit for the input to take words from, while its packet lasts.
    output reg [7:0] source,
    // The same, until a damaged word: the rest of its packet is zeros.
    output reg [3:0] steering_pairs,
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
    assign lane = first ? ({2'd0, booking_lane} | (fate_urgent ? 4'd15 : 4'd0)) : head[7:4];
    assign local_due = first ? {(mark && !head[8]), 1'b0} : {1'b0, local_later};
    assign global_due = first ? {(mark && head[8]), 6'd0} : {1'b0, global_later};
    assign rewritten = {word_data[63:40], (word_data[39] || local_due[0]), word_data[38:0]};

    always @(posedge clock) begin
        booked <= 8'd1 << booking_port;
        if (expecting && started) source <= booked;
        else if (word_last || clear) source <= 8'd0;
        if (expecting && started) steering_pairs <= 4'd1 << booking_port[2:1];
        else if (word_bad) steering_pairs <= 4'd0;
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
    // At m+2: it was in the backlog.
    input wire backlogged,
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
    wire eligible;
    wire looked_up_late;
    wire [11:0] backlog_blocks;

    crosslane_delay_write looked_up (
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
        .leave(charge && backlogged),
        .leaving_lane(booking_lane),
        .leaving_blocks(blocks),
        .lane(picked),
        .blocks(backlog_blocks)
    );

    assign eligible = charge && congested && markable;

    always @(posedge clock) begin
        if (charge) mark <= congested && markable && its_turn;
        if (sweep_active || (eligible && its_turn)) unmarked <= 16'd0;
        else if (eligible) unmarked <= unmarked + 16'd1;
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
    // A packet leaves, whose lane was looked up two cycles ago.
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
    reg [11:0] earlier_out;
    reg [11:0] later_out;
    reg recording;
    wire [11:0] arrived_0_data_0;
    wire [11:0] arrived_0_data_1;
    wire [11:0] left_data_0;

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

    crosslane_ram_limits_2 left (
        .clock(clock),
        .write(recording || sweep_active),
        .write_address(sweep_active ? sweep_index[1:0] : leaving_lane),
        .write_data(later_out),
        .address_0(lane),
        .data_0(left_data_0)
    );

    assign all_groups = arrived_0_data_1;

    always @(posedge clock) begin
        blocks <= total_in - total_out;
        heard_port_0 <= reports_port_0;
        heard_lane_0 <= reports_lane_0;
        heard_blocks_0 <= reports_blocks_0;
        ours_0 <= reports_port_0 == port;
        total_in <= all_groups;
        total_out <= left_data_0;
        earlier_out <= total_out;
        if (sweep_active) later_out <= 12'd4078;
        else later_out <= earlier_out + {7'd0, leaving_blocks};
        recording <= leave;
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
    input wire sweep_active,
    input wire [12:0] sweep_index,
    input wire sweep_advertise,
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
    wire [11:0] need;
    reg [11:0] latest_need;
    wire [11:0] margins_0;
    wire [11:0] margins_1;
    wire [11:0] margins_2;
    wire [11:0] margins_3;
    wire [3:0] covered;
    // m+3.
    reg recording;
    // m+4.
    reg charged;
    wire [11:0] recalled_data_0;

    crosslane_ram_limits_2 recalled (
        .clock(clock),
        .write(recording || sweep_active),
        .write_address(sweep_active ? sweep_index[1:0] : lane),
        .write_data(latest_need),
        .address_0(lane),
        .data_0(recalled_data_0)
    );

    assign need = recalled_data_0 + {7'd0, blocks};
    assign margins_0 = limits_0 - needs_0;
    assign margins_1 = limits_1 - needs_1;
    assign margins_2 = limits_2 - needs_2;
    assign margins_3 = limits_3 - needs_3;
    assign covered = {!margins_3[11], !margins_2[11], !margins_1[11], !margins_0[11]};

    always @(posedge clock) begin
        open <= covered;
        if (sweep_active) exhausted <= 4'd0;
        else if (charged) exhausted <= (exhausted & ~(4'd1 << lane)) | (~open & (4'd1 << lane));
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
        if (sweep_active) needs_0 <= 12'd18;
        else if (charge && (lane == 2'd0)) needs_0 <= need;
        if (sweep_active) needs_1 <= 12'd18;
        else if (charge && (lane == 2'd1)) needs_1 <= need;
        if (sweep_active) needs_2 <= 12'd18;
        else if (charge && (lane == 2'd2)) needs_2 <= need;
        if (sweep_active) needs_3 <= 12'd18;
        else if (charge && (lane == 2'd3)) needs_3 <= need;
        if (sweep_active) latest_need <= 12'd18;
        else latest_need <= need;
        recording <= charge;
        charged <= recording;
    end

    wire unused = &{1'b0, sweep_index[12:2], sweep_advertise, message[31:20], margins_0[10:0],
        margins_1[10:0], margins_2[10:0], margins_3[10:0]};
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
    input wire tickets_in_multicast_0,
    input wire [7:0] tickets_in_span_1,
    input wire [4:0] tickets_in_blocks_1,
    input wire tickets_in_markable_1,
    input wire tickets_in_multicast_1,
    input wire [7:0] tickets_in_span_2,
    input wire [4:0] tickets_in_blocks_2,
    input wire tickets_in_markable_2,
    input wire tickets_in_multicast_2,
    input wire [7:0] tickets_in_span_3,
    input wire [4:0] tickets_in_blocks_3,
    input wire tickets_in_markable_3,
    input wire tickets_in_multicast_3,
    input wire [7:0] tickets_in_span_4,
    input wire [4:0] tickets_in_blocks_4,
    input wire tickets_in_markable_4,
    input wire tickets_in_multicast_4,
    input wire [7:0] tickets_in_span_5,
    input wire [4:0] tickets_in_blocks_5,
    input wire tickets_in_markable_5,
    input wire tickets_in_multicast_5,
    input wire [7:0] tickets_in_span_6,
    input wire [4:0] tickets_in_blocks_6,
    input wire tickets_in_markable_6,
    input wire tickets_in_multicast_6,
    input wire [7:0] tickets_in_span_7,
    input wire [4:0] tickets_in_blocks_7,
    input wire tickets_in_markable_7,
    input wire tickets_in_multicast_7,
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
    // For each output, the input whose data it takes.
    input wire [3:0] steering_pairs_0,
    input wire steering_seconds_0,
    input wire [3:0] steering_pairs_1,
    input wire steering_seconds_1,
    input wire [3:0] steering_pairs_2,
    input wire steering_seconds_2,
    input wire [3:0] steering_pairs_3,
    input wire steering_seconds_3,
    input wire [3:0] steering_pairs_4,
    input wire steering_seconds_4,
    input wire [3:0] steering_pairs_5,
    input wire steering_seconds_5,
    input wire [3:0] steering_pairs_6,
    input wire steering_seconds_6,
    input wire [3:0] steering_pairs_7,
    input wire steering_seconds_7,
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
    output wire tickets_out_multicast_0,
    output wire [7:0] tickets_out_span_1,
    output wire [4:0] tickets_out_blocks_1,
    output wire tickets_out_markable_1,
    output wire tickets_out_multicast_1,
    output wire [7:0] tickets_out_span_2,
    output wire [4:0] tickets_out_blocks_2,
    output wire tickets_out_markable_2,
    output wire tickets_out_multicast_2,
    output wire [7:0] tickets_out_span_3,
    output wire [4:0] tickets_out_blocks_3,
    output wire tickets_out_markable_3,
    output wire tickets_out_multicast_3,
    output wire [7:0] tickets_out_span_4,
    output wire [4:0] tickets_out_blocks_4,
    output wire tickets_out_markable_4,
    output wire tickets_out_multicast_4,
    output wire [7:0] tickets_out_span_5,
    output wire [4:0] tickets_out_blocks_5,
    output wire tickets_out_markable_5,
    output wire tickets_out_multicast_5,
    output wire [7:0] tickets_out_span_6,
    output wire [4:0] tickets_out_blocks_6,
    output wire tickets_out_markable_6,
    output wire tickets_out_multicast_6,
    output wire [7:0] tickets_out_span_7,
    output wire [4:0] tickets_out_blocks_7,
    output wire tickets_out_markable_7,
    output wire tickets_out_multicast_7,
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
    // Each input's data, and the last one's again if that makes their number even.
    wire [63:0] data_0;
    wire [63:0] data_1;
    wire [63:0] data_2;
    wire [63:0] data_3;
    wire [63:0] data_4;
    wire [63:0] data_5;
    wire [63:0] data_6;
    wire [63:0] data_7;
    wire [63:0] zeros;
    // For each output, what its chains carry to each pair, and what from it.
    wire [63:0] before_0_0;
    wire [63:0] before_0_1;
    wire [63:0] before_0_2;
    wire [63:0] before_0_3;
    wire [63:0] before_1_0;
    wire [63:0] before_1_1;
    wire [63:0] before_1_2;
    wire [63:0] before_1_3;
    wire [63:0] before_2_0;
    wire [63:0] before_2_1;
    wire [63:0] before_2_2;
    wire [63:0] before_2_3;
    wire [63:0] before_3_0;
    wire [63:0] before_3_1;
    wire [63:0] before_3_2;
    wire [63:0] before_3_3;
    wire [63:0] before_4_0;
    wire [63:0] before_4_1;
    wire [63:0] before_4_2;
    wire [63:0] before_4_3;
    wire [63:0] before_5_0;
    wire [63:0] before_5_1;
    wire [63:0] before_5_2;
    wire [63:0] before_5_3;
    wire [63:0] before_6_0;
    wire [63:0] before_6_1;
    wire [63:0] before_6_2;
    wire [63:0] before_6_3;
    wire [63:0] before_7_0;
    wire [63:0] before_7_1;
    wire [63:0] before_7_2;
    wire [63:0] before_7_3;
    wire [63:0] after_0_0;
    wire [63:0] after_0_1;
    wire [63:0] after_0_2;
    wire [63:0] after_0_3;
    wire [63:0] after_1_0;
    wire [63:0] after_1_1;
    wire [63:0] after_1_2;
    wire [63:0] after_1_3;
    wire [63:0] after_2_0;
    wire [63:0] after_2_1;
    wire [63:0] after_2_2;
    wire [63:0] after_2_3;
    wire [63:0] after_3_0;
    wire [63:0] after_3_1;
    wire [63:0] after_3_2;
    wire [63:0] after_3_3;
    wire [63:0] after_4_0;
    wire [63:0] after_4_1;
    wire [63:0] after_4_2;
    wire [63:0] after_4_3;
    wire [63:0] after_5_0;
    wire [63:0] after_5_1;
    wire [63:0] after_5_2;
    wire [63:0] after_5_3;
    wire [63:0] after_6_0;
    wire [63:0] after_6_1;
    wire [63:0] after_6_2;
    wire [63:0] after_6_3;
    wire [63:0] after_7_0;
    wire [63:0] after_7_1;
    wire [63:0] after_7_2;
    wire [63:0] after_7_3;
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
    wire [2:0] flags_selected_0;
    wire [2:0] flags_selected_1;
    wire [2:0] flags_selected_2;
    wire [2:0] flags_selected_3;
    wire [2:0] flags_selected_4;
    wire [2:0] flags_selected_5;
    wire [2:0] flags_selected_6;
    wire [2:0] flags_selected_7;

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

    crosslane_lookup flags (
        .values_0({tickets_in_multicast_0, tickets_in_markable_0, started_in_0}),
        .values_1({tickets_in_multicast_1, tickets_in_markable_1, started_in_1}),
        .values_2({tickets_in_multicast_2, tickets_in_markable_2, started_in_2}),
        .values_3({tickets_in_multicast_3, tickets_in_markable_3, started_in_3}),
        .values_4({tickets_in_multicast_4, tickets_in_markable_4, started_in_4}),
        .values_5({tickets_in_multicast_5, tickets_in_markable_5, started_in_5}),
        .values_6({tickets_in_multicast_6, tickets_in_markable_6, started_in_6}),
        .values_7({tickets_in_multicast_7, tickets_in_markable_7, started_in_7}),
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
    assign words_out_data_0 = zeros | after_0_3;
    assign words_out_valid_1 = framing_selected_1[0];
    assign words_out_last_1 = framing_selected_1[1];
    assign words_out_bad_1 = framing_selected_1[2];
    assign words_out_data_1 = zeros | after_1_3;
    assign words_out_valid_2 = framing_selected_2[0];
    assign words_out_last_2 = framing_selected_2[1];
    assign words_out_bad_2 = framing_selected_2[2];
    assign words_out_data_2 = zeros | after_2_3;
    assign words_out_valid_3 = framing_selected_3[0];
    assign words_out_last_3 = framing_selected_3[1];
    assign words_out_bad_3 = framing_selected_3[2];
    assign words_out_data_3 = zeros | after_3_3;
    assign words_out_valid_4 = framing_selected_4[0];
    assign words_out_last_4 = framing_selected_4[1];
    assign words_out_bad_4 = framing_selected_4[2];
    assign words_out_data_4 = zeros | after_4_3;
    assign words_out_valid_5 = framing_selected_5[0];
    assign words_out_last_5 = framing_selected_5[1];
    assign words_out_bad_5 = framing_selected_5[2];
    assign words_out_data_5 = zeros | after_5_3;
    assign words_out_valid_6 = framing_selected_6[0];
    assign words_out_last_6 = framing_selected_6[1];
    assign words_out_bad_6 = framing_selected_6[2];
    assign words_out_data_6 = zeros | after_6_3;
    assign words_out_valid_7 = framing_selected_7[0];
    assign words_out_last_7 = framing_selected_7[1];
    assign words_out_bad_7 = framing_selected_7[2];
    assign words_out_data_7 = zeros | after_7_3;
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
    assign tickets_out_span_4 = spans_selected_4;
    assign tickets_out_blocks_4 = blocks_selected_4;
    assign tickets_out_markable_4 = flags_selected_4[1];
    assign tickets_out_multicast_4 = flags_selected_4[2];
    assign tickets_out_span_5 = spans_selected_5;
    assign tickets_out_blocks_5 = blocks_selected_5;
    assign tickets_out_markable_5 = flags_selected_5[1];
    assign tickets_out_multicast_5 = flags_selected_5[2];
    assign tickets_out_span_6 = spans_selected_6;
    assign tickets_out_blocks_6 = blocks_selected_6;
    assign tickets_out_markable_6 = flags_selected_6[1];
    assign tickets_out_multicast_6 = flags_selected_6[2];
    assign tickets_out_span_7 = spans_selected_7;
    assign tickets_out_blocks_7 = blocks_selected_7;
    assign tickets_out_markable_7 = flags_selected_7[1];
    assign tickets_out_multicast_7 = flags_selected_7[2];
    assign started_out_0 = flags_selected_0[0];
    assign started_out_1 = flags_selected_1[0];
    assign started_out_2 = flags_selected_2[0];
    assign started_out_3 = flags_selected_3[0];
    assign started_out_4 = flags_selected_4[0];
    assign started_out_5 = flags_selected_5[0];
    assign started_out_6 = flags_selected_6[0];
    assign started_out_7 = flags_selected_7[0];
    assign data_0 = words_in_data_0;
    assign data_1 = words_in_data_1;
    assign data_2 = words_in_data_2;
    assign data_3 = words_in_data_3;
    assign data_4 = words_in_data_4;
    assign data_5 = words_in_data_5;
    assign data_6 = words_in_data_6;
    assign data_7 = words_in_data_7;
    assign zeros = 64'd0;
    assign before_0_0 = steering_seconds_0 ? ~zeros : 64'd0;
    assign before_0_1 = after_0_0;
    assign before_0_2 = after_0_1;
    assign before_0_3 = after_0_2;
    assign before_1_0 = steering_seconds_1 ? ~zeros : 64'd0;
    assign before_1_1 = after_1_0;
    assign before_1_2 = after_1_1;
    assign before_1_3 = after_1_2;
    assign before_2_0 = steering_seconds_2 ? ~zeros : 64'd0;
    assign before_2_1 = after_2_0;
    assign before_2_2 = after_2_1;
    assign before_2_3 = after_2_2;
    assign before_3_0 = steering_seconds_3 ? ~zeros : 64'd0;
    assign before_3_1 = after_3_0;
    assign before_3_2 = after_3_1;
    assign before_3_3 = after_3_2;
    assign before_4_0 = steering_seconds_4 ? ~zeros : 64'd0;
    assign before_4_1 = after_4_0;
    assign before_4_2 = after_4_1;
    assign before_4_3 = after_4_2;
    assign before_5_0 = steering_seconds_5 ? ~zeros : 64'd0;
    assign before_5_1 = after_5_0;
    assign before_5_2 = after_5_1;
    assign before_5_3 = after_5_2;
    assign before_6_0 = steering_seconds_6 ? ~zeros : 64'd0;
    assign before_6_1 = after_6_0;
    assign before_6_2 = after_6_1;
    assign before_6_3 = after_6_2;
    assign before_7_0 = steering_seconds_7 ? ~zeros : 64'd0;
    assign before_7_1 = after_7_0;
    assign before_7_2 = after_7_1;
    assign before_7_3 = after_7_2;
    assign after_0_0 = steering_pairs_0[0] ? ((data_0 & ~before_0_0) | (data_1 & before_0_0)) :
        before_0_0;
    assign after_0_1 = steering_pairs_0[1] ? ((data_2 & ~before_0_1) | (data_3 & before_0_1)) :
        before_0_1;
    assign after_0_2 = steering_pairs_0[2] ? ((data_4 & ~before_0_2) | (data_5 & before_0_2)) :
        before_0_2;
    assign after_0_3 = steering_pairs_0[3] ? ((data_6 & ~before_0_3) | (data_7 & before_0_3)) :
        before_0_3;
    assign after_1_0 = steering_pairs_1[0] ? ((data_0 & ~before_1_0) | (data_1 & before_1_0)) :
        before_1_0;
    assign after_1_1 = steering_pairs_1[1] ? ((data_2 & ~before_1_1) | (data_3 & before_1_1)) :
        before_1_1;
    assign after_1_2 = steering_pairs_1[2] ? ((data_4 & ~before_1_2) | (data_5 & before_1_2)) :
        before_1_2;
    assign after_1_3 = steering_pairs_1[3] ? ((data_6 & ~before_1_3) | (data_7 & before_1_3)) :
        before_1_3;
    assign after_2_0 = steering_pairs_2[0] ? ((data_0 & ~before_2_0) | (data_1 & before_2_0)) :
        before_2_0;
    assign after_2_1 = steering_pairs_2[1] ? ((data_2 & ~before_2_1) | (data_3 & before_2_1)) :
        before_2_1;
    assign after_2_2 = steering_pairs_2[2] ? ((data_4 & ~before_2_2) | (data_5 & before_2_2)) :
        before_2_2;
    assign after_2_3 = steering_pairs_2[3] ? ((data_6 & ~before_2_3) | (data_7 & before_2_3)) :
        before_2_3;
    assign after_3_0 = steering_pairs_3[0] ? ((data_0 & ~before_3_0) | (data_1 & before_3_0)) :
        before_3_0;
    assign after_3_1 = steering_pairs_3[1] ? ((data_2 & ~before_3_1) | (data_3 & before_3_1)) :
        before_3_1;
    assign after_3_2 = steering_pairs_3[2] ? ((data_4 & ~before_3_2) | (data_5 & before_3_2)) :
        before_3_2;
    assign after_3_3 = steering_pairs_3[3] ? ((data_6 & ~before_3_3) | (data_7 & before_3_3)) :
        before_3_3;
    assign after_4_0 = steering_pairs_4[0] ? ((data_0 & ~before_4_0) | (data_1 & before_4_0)) :
        before_4_0;
    assign after_4_1 = steering_pairs_4[1] ? ((data_2 & ~before_4_1) | (data_3 & before_4_1)) :
        before_4_1;
    assign after_4_2 = steering_pairs_4[2] ? ((data_4 & ~before_4_2) | (data_5 & before_4_2)) :
        before_4_2;
    assign after_4_3 = steering_pairs_4[3] ? ((data_6 & ~before_4_3) | (data_7 & before_4_3)) :
        before_4_3;
    assign after_5_0 = steering_pairs_5[0] ? ((data_0 & ~before_5_0) | (data_1 & before_5_0)) :
        before_5_0;
    assign after_5_1 = steering_pairs_5[1] ? ((data_2 & ~before_5_1) | (data_3 & before_5_1)) :
        before_5_1;
    assign after_5_2 = steering_pairs_5[2] ? ((data_4 & ~before_5_2) | (data_5 & before_5_2)) :
        before_5_2;
    assign after_5_3 = steering_pairs_5[3] ? ((data_6 & ~before_5_3) | (data_7 & before_5_3)) :
        before_5_3;
    assign after_6_0 = steering_pairs_6[0] ? ((data_0 & ~before_6_0) | (data_1 & before_6_0)) :
        before_6_0;
    assign after_6_1 = steering_pairs_6[1] ? ((data_2 & ~before_6_1) | (data_3 & before_6_1)) :
        before_6_1;
    assign after_6_2 = steering_pairs_6[2] ? ((data_4 & ~before_6_2) | (data_5 & before_6_2)) :
        before_6_2;
    assign after_6_3 = steering_pairs_6[3] ? ((data_6 & ~before_6_3) | (data_7 & before_6_3)) :
        before_6_3;
    assign after_7_0 = steering_pairs_7[0] ? ((data_0 & ~before_7_0) | (data_1 & before_7_0)) :
        before_7_0;
    assign after_7_1 = steering_pairs_7[1] ? ((data_2 & ~before_7_1) | (data_3 & before_7_1)) :
        before_7_1;
    assign after_7_2 = steering_pairs_7[2] ? ((data_4 & ~before_7_2) | (data_5 & before_7_2)) :
        before_7_2;
    assign after_7_3 = steering_pairs_7[3] ? ((data_6 & ~before_7_3) | (data_7 & before_7_3)) :
        before_7_3;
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
    // Each output's pin: while it is low, packets are discarded.
    input wire link_up_0,
    input wire link_up_1,
    input wire link_up_2,
    input wire link_up_3,
    input wire link_up_4,
    input wire link_up_5,
    input wire link_up_6,
    input wire link_up_7,
    // Each output's pin: while it is high, none is sent.
    input wire hold_0,
    input wire hold_1,
    input wire hold_2,
    input wire hold_3,
    input wire hold_4,
    input wire hold_5,
    input wire hold_6,
    input wire hold_7,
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
    input wire [7:0] rules_high_limit_4,
    input wire [4:0] rules_lifetime_4,
    input wire [2:0] rules_stall_count_4,
    input wire [7:0] rules_high_limit_5,
    input wire [4:0] rules_lifetime_5,
    input wire [2:0] rules_stall_count_5,
    input wire [7:0] rules_high_limit_6,
    input wire [4:0] rules_lifetime_6,
    input wire [2:0] rules_stall_count_6,
    input wire [7:0] rules_high_limit_7,
    input wire [4:0] rules_lifetime_7,
    input wire [2:0] rules_stall_count_7,
    // Writes each output's lane tables.
    input wire [1:0] writes_tables_0,
    input wire [1:0] writes_entry_0,
    input wire [3:0] writes_lanes_0,
    input wire [7:0] writes_spare_0,
    input wire [1:0] writes_tables_1,
    input wire [1:0] writes_entry_1,
    input wire [3:0] writes_lanes_1,
    input wire [7:0] writes_spare_1,
    input wire [1:0] writes_tables_2,
    input wire [1:0] writes_entry_2,
    input wire [3:0] writes_lanes_2,
    input wire [7:0] writes_spare_2,
    input wire [1:0] writes_tables_3,
    input wire [1:0] writes_entry_3,
    input wire [3:0] writes_lanes_3,
    input wire [7:0] writes_spare_3,
    input wire [1:0] writes_tables_4,
    input wire [1:0] writes_entry_4,
    input wire [3:0] writes_lanes_4,
    input wire [7:0] writes_spare_4,
    input wire [1:0] writes_tables_5,
    input wire [1:0] writes_entry_5,
    input wire [3:0] writes_lanes_5,
    input wire [7:0] writes_spare_5,
    input wire [1:0] writes_tables_6,
    input wire [1:0] writes_entry_6,
    input wire [3:0] writes_lanes_6,
    input wire [7:0] writes_spare_6,
    input wire [1:0] writes_tables_7,
    input wire [1:0] writes_entry_7,
    input wire [3:0] writes_lanes_7,
    input wire [7:0] writes_spare_7,
    // Those may favour some lanes.
    input wire weighted,
    // For each input, the output that its VL15 packet waits for, if it has one.
    input wire mail_valid_0,
    input wire [2:0] mail_port_0,
    input wire [1:0] mail_lane_0,
    input wire mail_valid_1,
    input wire [2:0] mail_port_1,
    input wire [1:0] mail_lane_1,
    input wire mail_valid_2,
    input wire [2:0] mail_port_2,
    input wire [1:0] mail_lane_2,
    input wire mail_valid_3,
    input wire [2:0] mail_port_3,
    input wire [1:0] mail_lane_3,
    input wire mail_valid_4,
    input wire [2:0] mail_port_4,
    input wire [1:0] mail_lane_4,
    input wire mail_valid_5,
    input wire [2:0] mail_port_5,
    input wire [1:0] mail_lane_5,
    input wire mail_valid_6,
    input wire [2:0] mail_port_6,
    input wire [1:0] mail_lane_6,
    input wire mail_valid_7,
    input wire [2:0] mail_port_7,
    input wire [1:0] mail_lane_7,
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
    input wire [3:0] credited_0,
    input wire [3:0] credited_1,
    input wire [3:0] credited_2,
    input wire [3:0] credited_3,
    input wire [3:0] credited_4,
    input wire [3:0] credited_5,
    input wire [3:0] credited_6,
    input wire [3:0] credited_7,
    // At m+2: for each output, its packet's credit.
    input wire [4:0] blocks_0,
    input wire [4:0] blocks_1,
    input wire [4:0] blocks_2,
    input wire [4:0] blocks_3,
    input wire [4:0] blocks_4,
    input wire [4:0] blocks_5,
    input wire [4:0] blocks_6,
    input wire [4:0] blocks_7,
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
    // A bit for each cycle of a round.
    output wire [3:0] phase,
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
    // At m: the inputs that send their VL15 packet instead.
    output wire [7:0] urgent_pops,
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
    output wire [1:0] bookings_lane_7,
    // From m: for each output, what becomes of that packet.
    output wire fates_urgent_0,
    output wire fates_discard_0,
    output wire fates_urgent_1,
    output wire fates_discard_1,
    output wire fates_urgent_2,
    output wire fates_discard_2,
    output wire fates_urgent_3,
    output wire fates_discard_3,
    output wire fates_urgent_4,
    output wire fates_discard_4,
    output wire fates_urgent_5,
    output wire fates_discard_5,
    output wire fates_urgent_6,
    output wire fates_discard_6,
    output wire fates_urgent_7,
    output wire fates_discard_7,
    // At m: for each output, a bit for each event of the round.
    output wire [16:0] events_0,
    output wire [16:0] events_1,
    output wire [16:0] events_2,
    output wire [16:0] events_3,
    output wire [16:0] events_4,
    output wire [16:0] events_5,
    output wire [16:0] events_6,
    output wire [16:0] events_7
);
    wire [7:0] soon;
    wire [7:0] called_inputs;
    wire [7:0] called_outputs;
    wire [7:0] next_round_joining;
    wire [7:0] next_round_reserved;
    wire [7:0] next_round_called;
    wire [7:0] reserving;
    reg [7:0] reserved_inputs;
    wire [3:0] rounds_phase;
    wire rounds_sample;
    wire rounds_commit;
    wire rounds_running;
    wire patrol_enforcing;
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
    wire [4:0] ticker_0_codes;
    wire [7:0] usher_0_next_input;
    wire [7:0] usher_0_next_output;
    wire [7:0] usher_0_sent;
    wire controls_0_accepting;
    wire controls_0_reserved;
    wire [1:0] controls_0_lane;
    wire [7:0] controls_0_contenders;
    wire controls_0_urgent;
    wire controls_0_fate_urgent;
    wire controls_0_fate_discard;
    wire [16:0] controls_0_events;
    wire controls_1_accepting;
    wire controls_1_reserved;
    wire [1:0] controls_1_lane;
    wire [7:0] controls_1_contenders;
    wire controls_1_urgent;
    wire controls_1_fate_urgent;
    wire controls_1_fate_discard;
    wire [16:0] controls_1_events;
    wire controls_2_accepting;
    wire controls_2_reserved;
    wire [1:0] controls_2_lane;
    wire [7:0] controls_2_contenders;
    wire controls_2_urgent;
    wire controls_2_fate_urgent;
    wire controls_2_fate_discard;
    wire [16:0] controls_2_events;
    wire controls_3_accepting;
    wire controls_3_reserved;
    wire [1:0] controls_3_lane;
    wire [7:0] controls_3_contenders;
    wire controls_3_urgent;
    wire controls_3_fate_urgent;
    wire controls_3_fate_discard;
    wire [16:0] controls_3_events;
    wire controls_4_accepting;
    wire controls_4_reserved;
    wire [1:0] controls_4_lane;
    wire [7:0] controls_4_contenders;
    wire controls_4_urgent;
    wire controls_4_fate_urgent;
    wire controls_4_fate_discard;
    wire [16:0] controls_4_events;
    wire controls_5_accepting;
    wire controls_5_reserved;
    wire [1:0] controls_5_lane;
    wire [7:0] controls_5_contenders;
    wire controls_5_urgent;
    wire controls_5_fate_urgent;
    wire controls_5_fate_discard;
    wire [16:0] controls_5_events;
    wire controls_6_accepting;
    wire controls_6_reserved;
    wire [1:0] controls_6_lane;
    wire [7:0] controls_6_contenders;
    wire controls_6_urgent;
    wire controls_6_fate_urgent;
    wire controls_6_fate_discard;
    wire [16:0] controls_6_events;
    wire controls_7_accepting;
    wire controls_7_reserved;
    wire [1:0] controls_7_lane;
    wire [7:0] controls_7_contenders;
    wire controls_7_urgent;
    wire controls_7_fate_urgent;
    wire controls_7_fate_discard;
    wire [16:0] controls_7_events;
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
        .weighted(weighted),
        .enforcing(patrol_enforcing),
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

    crosslane_ticker ticker_0 (
        .clock(clock),
        .running(rounds_running),
        .commit(rounds_commit),
        .codes(ticker_0_codes)
    );

    crosslane_usher usher_0 (
        .clock(clock),
        .clear(sweep_active),
        .sample(rounds_sample),
        .commit(rounds_commit),
        .waiting({mail_valid_7, mail_valid_6, mail_valid_5, mail_valid_4, mail_valid_3,
            mail_valid_2, mail_valid_1, mail_valid_0}),
        .targets_0(mail_port_0),
        .targets_1(mail_port_1),
        .targets_2(mail_port_2),
        .targets_3(mail_port_3),
        .targets_4(mail_port_4),
        .targets_5(mail_port_5),
        .targets_6(mail_port_6),
        .targets_7(mail_port_7),
        .accepting({controls_7_accepting, controls_6_accepting, controls_5_accepting,
            controls_4_accepting, controls_3_accepting, controls_2_accepting, controls_1_accepting,
            controls_0_accepting}),
        .matched_inputs(arbiter_matched_inputs),
        .next_input(usher_0_next_input),
        .next_output(usher_0_next_output),
        .sent(usher_0_sent)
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
        .codes(ticker_0_codes),
        .requests_0({requests_7_0[0], requests_6_0[0], requests_5_0[0], requests_4_0[0],
            requests_3_0[0], requests_2_0[0], requests_1_0[0], requests_0_0[0]}),
        .requests_1({requests_7_1[0], requests_6_1[0], requests_5_1[0], requests_4_1[0],
            requests_3_1[0], requests_2_1[0], requests_1_1[0], requests_0_1[0]}),
        .requests_2({requests_7_2[0], requests_6_2[0], requests_5_2[0], requests_4_2[0],
            requests_3_2[0], requests_2_2[0], requests_1_2[0], requests_0_2[0]}),
        .requests_3({requests_7_3[0], requests_6_3[0], requests_5_3[0], requests_4_3[0],
            requests_3_3[0], requests_2_3[0], requests_1_3[0], requests_0_3[0]}),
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
        .codes(ticker_0_codes),
        .requests_0({requests_7_0[1], requests_6_0[1], requests_5_0[1], requests_4_0[1],
            requests_3_0[1], requests_2_0[1], requests_1_0[1], requests_0_0[1]}),
        .requests_1({requests_7_1[1], requests_6_1[1], requests_5_1[1], requests_4_1[1],
            requests_3_1[1], requests_2_1[1], requests_1_1[1], requests_0_1[1]}),
        .requests_2({requests_7_2[1], requests_6_2[1], requests_5_2[1], requests_4_2[1],
            requests_3_2[1], requests_2_2[1], requests_1_2[1], requests_0_2[1]}),
        .requests_3({requests_7_3[1], requests_6_3[1], requests_5_3[1], requests_4_3[1],
            requests_3_3[1], requests_2_3[1], requests_1_3[1], requests_0_3[1]}),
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
        .codes(ticker_0_codes),
        .requests_0({requests_7_0[2], requests_6_0[2], requests_5_0[2], requests_4_0[2],
            requests_3_0[2], requests_2_0[2], requests_1_0[2], requests_0_0[2]}),
        .requests_1({requests_7_1[2], requests_6_1[2], requests_5_1[2], requests_4_1[2],
            requests_3_1[2], requests_2_1[2], requests_1_1[2], requests_0_1[2]}),
        .requests_2({requests_7_2[2], requests_6_2[2], requests_5_2[2], requests_4_2[2],
            requests_3_2[2], requests_2_2[2], requests_1_2[2], requests_0_2[2]}),
        .requests_3({requests_7_3[2], requests_6_3[2], requests_5_3[2], requests_4_3[2],
            requests_3_3[2], requests_2_3[2], requests_1_3[2], requests_0_3[2]}),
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
        .codes(ticker_0_codes),
        .requests_0({requests_7_0[3], requests_6_0[3], requests_5_0[3], requests_4_0[3],
            requests_3_0[3], requests_2_0[3], requests_1_0[3], requests_0_0[3]}),
        .requests_1({requests_7_1[3], requests_6_1[3], requests_5_1[3], requests_4_1[3],
            requests_3_1[3], requests_2_1[3], requests_1_1[3], requests_0_1[3]}),
        .requests_2({requests_7_2[3], requests_6_2[3], requests_5_2[3], requests_4_2[3],
            requests_3_2[3], requests_2_2[3], requests_1_2[3], requests_0_2[3]}),
        .requests_3({requests_7_3[3], requests_6_3[3], requests_5_3[3], requests_4_3[3],
            requests_3_3[3], requests_2_3[3], requests_1_3[3], requests_0_3[3]}),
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

    crosslane_output_control controls_4 (
        .clock(clock),
        .sweep_active(sweep_active),
        .sweep_index(sweep_index),
        .sweep_advertise(sweep_advertise),
        .sample(rounds_sample),
        .commit(rounds_commit),
        .link_up(link_up_4),
        .hold(hold_4),
        .rules_high_limit(rules_high_limit_4),
        .rules_lifetime(rules_lifetime_4),
        .rules_stall_count(rules_stall_count_4),
        .write_tables(writes_tables_4),
        .write_entry(writes_entry_4),
        .write_lanes(writes_lanes_4),
        .write_spare(writes_spare_4),
        .codes(ticker_0_codes),
        .requests_0({requests_7_0[4], requests_6_0[4], requests_5_0[4], requests_4_0[4],
            requests_3_0[4], requests_2_0[4], requests_1_0[4], requests_0_0[4]}),
        .requests_1({requests_7_1[4], requests_6_1[4], requests_5_1[4], requests_4_1[4],
            requests_3_1[4], requests_2_1[4], requests_1_1[4], requests_0_1[4]}),
        .requests_2({requests_7_2[4], requests_6_2[4], requests_5_2[4], requests_4_2[4],
            requests_3_2[4], requests_2_2[4], requests_1_2[4], requests_0_2[4]}),
        .requests_3({requests_7_3[4], requests_6_3[4], requests_5_3[4], requests_4_3[4],
            requests_3_3[4], requests_2_3[4], requests_1_3[4], requests_0_3[4]}),
        .credited(credited_4),
        .accepting(controls_4_accepting),
        .visited_valid(patrol_arrived),
        .visited_port(patrol_inputs_4),
        .visited_lane(patrol_lane),
        .enforcing(patrol_enforcing),
        .reserved(controls_4_reserved),
        .next_round_joining(next_round_joining),
        .next_round_reserved(next_round_reserved),
        .next_round_called(next_round_called),
        .soon(outputs_soon_4),
        .called(called_outputs[4]),
        .lane(controls_4_lane),
        .contenders(controls_4_contenders),
        .urgent(controls_4_urgent),
        .matched(arbiter_matched_outputs[4]),
        .booking_valid(dispatcher_bookings_valid_4),
        .booking_port(dispatcher_bookings_port_4),
        .booking_lane(dispatcher_bookings_lane_4),
        .fate_urgent(controls_4_fate_urgent),
        .fate_discard(controls_4_fate_discard),
        .blocks(blocks_4),
        .events(controls_4_events)
    );

    crosslane_output_control controls_5 (
        .clock(clock),
        .sweep_active(sweep_active),
        .sweep_index(sweep_index),
        .sweep_advertise(sweep_advertise),
        .sample(rounds_sample),
        .commit(rounds_commit),
        .link_up(link_up_5),
        .hold(hold_5),
        .rules_high_limit(rules_high_limit_5),
        .rules_lifetime(rules_lifetime_5),
        .rules_stall_count(rules_stall_count_5),
        .write_tables(writes_tables_5),
        .write_entry(writes_entry_5),
        .write_lanes(writes_lanes_5),
        .write_spare(writes_spare_5),
        .codes(ticker_0_codes),
        .requests_0({requests_7_0[5], requests_6_0[5], requests_5_0[5], requests_4_0[5],
            requests_3_0[5], requests_2_0[5], requests_1_0[5], requests_0_0[5]}),
        .requests_1({requests_7_1[5], requests_6_1[5], requests_5_1[5], requests_4_1[5],
            requests_3_1[5], requests_2_1[5], requests_1_1[5], requests_0_1[5]}),
        .requests_2({requests_7_2[5], requests_6_2[5], requests_5_2[5], requests_4_2[5],
            requests_3_2[5], requests_2_2[5], requests_1_2[5], requests_0_2[5]}),
        .requests_3({requests_7_3[5], requests_6_3[5], requests_5_3[5], requests_4_3[5],
            requests_3_3[5], requests_2_3[5], requests_1_3[5], requests_0_3[5]}),
        .credited(credited_5),
        .accepting(controls_5_accepting),
        .visited_valid(patrol_arrived),
        .visited_port(patrol_inputs_5),
        .visited_lane(patrol_lane),
        .enforcing(patrol_enforcing),
        .reserved(controls_5_reserved),
        .next_round_joining(next_round_joining),
        .next_round_reserved(next_round_reserved),
        .next_round_called(next_round_called),
        .soon(outputs_soon_5),
        .called(called_outputs[5]),
        .lane(controls_5_lane),
        .contenders(controls_5_contenders),
        .urgent(controls_5_urgent),
        .matched(arbiter_matched_outputs[5]),
        .booking_valid(dispatcher_bookings_valid_5),
        .booking_port(dispatcher_bookings_port_5),
        .booking_lane(dispatcher_bookings_lane_5),
        .fate_urgent(controls_5_fate_urgent),
        .fate_discard(controls_5_fate_discard),
        .blocks(blocks_5),
        .events(controls_5_events)
    );

    crosslane_output_control controls_6 (
        .clock(clock),
        .sweep_active(sweep_active),
        .sweep_index(sweep_index),
        .sweep_advertise(sweep_advertise),
        .sample(rounds_sample),
        .commit(rounds_commit),
        .link_up(link_up_6),
        .hold(hold_6),
        .rules_high_limit(rules_high_limit_6),
        .rules_lifetime(rules_lifetime_6),
        .rules_stall_count(rules_stall_count_6),
        .write_tables(writes_tables_6),
        .write_entry(writes_entry_6),
        .write_lanes(writes_lanes_6),
        .write_spare(writes_spare_6),
        .codes(ticker_0_codes),
        .requests_0({requests_7_0[6], requests_6_0[6], requests_5_0[6], requests_4_0[6],
            requests_3_0[6], requests_2_0[6], requests_1_0[6], requests_0_0[6]}),
        .requests_1({requests_7_1[6], requests_6_1[6], requests_5_1[6], requests_4_1[6],
            requests_3_1[6], requests_2_1[6], requests_1_1[6], requests_0_1[6]}),
        .requests_2({requests_7_2[6], requests_6_2[6], requests_5_2[6], requests_4_2[6],
            requests_3_2[6], requests_2_2[6], requests_1_2[6], requests_0_2[6]}),
        .requests_3({requests_7_3[6], requests_6_3[6], requests_5_3[6], requests_4_3[6],
            requests_3_3[6], requests_2_3[6], requests_1_3[6], requests_0_3[6]}),
        .credited(credited_6),
        .accepting(controls_6_accepting),
        .visited_valid(patrol_arrived),
        .visited_port(patrol_inputs_6),
        .visited_lane(patrol_lane),
        .enforcing(patrol_enforcing),
        .reserved(controls_6_reserved),
        .next_round_joining(next_round_joining),
        .next_round_reserved(next_round_reserved),
        .next_round_called(next_round_called),
        .soon(outputs_soon_6),
        .called(called_outputs[6]),
        .lane(controls_6_lane),
        .contenders(controls_6_contenders),
        .urgent(controls_6_urgent),
        .matched(arbiter_matched_outputs[6]),
        .booking_valid(dispatcher_bookings_valid_6),
        .booking_port(dispatcher_bookings_port_6),
        .booking_lane(dispatcher_bookings_lane_6),
        .fate_urgent(controls_6_fate_urgent),
        .fate_discard(controls_6_fate_discard),
        .blocks(blocks_6),
        .events(controls_6_events)
    );

    crosslane_output_control controls_7 (
        .clock(clock),
        .sweep_active(sweep_active),
        .sweep_index(sweep_index),
        .sweep_advertise(sweep_advertise),
        .sample(rounds_sample),
        .commit(rounds_commit),
        .link_up(link_up_7),
        .hold(hold_7),
        .rules_high_limit(rules_high_limit_7),
        .rules_lifetime(rules_lifetime_7),
        .rules_stall_count(rules_stall_count_7),
        .write_tables(writes_tables_7),
        .write_entry(writes_entry_7),
        .write_lanes(writes_lanes_7),
        .write_spare(writes_spare_7),
        .codes(ticker_0_codes),
        .requests_0({requests_7_0[7], requests_6_0[7], requests_5_0[7], requests_4_0[7],
            requests_3_0[7], requests_2_0[7], requests_1_0[7], requests_0_0[7]}),
        .requests_1({requests_7_1[7], requests_6_1[7], requests_5_1[7], requests_4_1[7],
            requests_3_1[7], requests_2_1[7], requests_1_1[7], requests_0_1[7]}),
        .requests_2({requests_7_2[7], requests_6_2[7], requests_5_2[7], requests_4_2[7],
            requests_3_2[7], requests_2_2[7], requests_1_2[7], requests_0_2[7]}),
        .requests_3({requests_7_3[7], requests_6_3[7], requests_5_3[7], requests_4_3[7],
            requests_3_3[7], requests_2_3[7], requests_1_3[7], requests_0_3[7]}),
        .credited(credited_7),
        .accepting(controls_7_accepting),
        .visited_valid(patrol_arrived),
        .visited_port(patrol_inputs_7),
        .visited_lane(patrol_lane),
        .enforcing(patrol_enforcing),
        .reserved(controls_7_reserved),
        .next_round_joining(next_round_joining),
        .next_round_reserved(next_round_reserved),
        .next_round_called(next_round_called),
        .soon(outputs_soon_7),
        .called(called_outputs[7]),
        .lane(controls_7_lane),
        .contenders(controls_7_contenders),
        .urgent(controls_7_urgent),
        .matched(arbiter_matched_outputs[7]),
        .booking_valid(dispatcher_bookings_valid_7),
        .booking_port(dispatcher_bookings_port_7),
        .booking_lane(dispatcher_bookings_lane_7),
        .fate_urgent(controls_7_fate_urgent),
        .fate_discard(controls_7_fate_discard),
        .blocks(blocks_7),
        .events(controls_7_events)
    );

    crosslane_arbiter arbiter (
        .clock(clock),
        .clear(sweep_active),
        .phase(rounds_phase),
        .requests_0(controls_0_contenders),
        .requests_1(controls_1_contenders),
        .requests_2(controls_2_contenders),
        .requests_3(controls_3_contenders),
        .requests_4(controls_4_contenders),
        .requests_5(controls_5_contenders),
        .requests_6(controls_6_contenders),
        .requests_7(controls_7_contenders),
        .lanes_0(controls_0_lane),
        .lanes_1(controls_1_lane),
        .lanes_2(controls_2_lane),
        .lanes_3(controls_3_lane),
        .lanes_4(controls_4_lane),
        .lanes_5(controls_5_lane),
        .lanes_6(controls_6_lane),
        .lanes_7(controls_7_lane),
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
        .lanes_0(controls_0_lane),
        .lanes_1(controls_1_lane),
        .lanes_2(controls_2_lane),
        .lanes_3(controls_3_lane),
        .lanes_4(controls_4_lane),
        .lanes_5(controls_5_lane),
        .lanes_6(controls_6_lane),
        .lanes_7(controls_7_lane),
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
    assign phase = rounds_phase;
    assign sample = rounds_sample;
    assign picked_0 = controls_0_lane;
    assign picked_1 = controls_1_lane;
    assign picked_2 = controls_2_lane;
    assign picked_3 = controls_3_lane;
    assign picked_4 = controls_4_lane;
    assign picked_5 = controls_5_lane;
    assign picked_6 = controls_6_lane;
    assign picked_7 = controls_7_lane;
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
    assign urgent_pops = usher_0_sent;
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
    assign fates_urgent_0 = controls_0_fate_urgent;
    assign fates_discard_0 = controls_0_fate_discard;
    assign fates_urgent_1 = controls_1_fate_urgent;
    assign fates_discard_1 = controls_1_fate_discard;
    assign fates_urgent_2 = controls_2_fate_urgent;
    assign fates_discard_2 = controls_2_fate_discard;
    assign fates_urgent_3 = controls_3_fate_urgent;
    assign fates_discard_3 = controls_3_fate_discard;
    assign fates_urgent_4 = controls_4_fate_urgent;
    assign fates_discard_4 = controls_4_fate_discard;
    assign fates_urgent_5 = controls_5_fate_urgent;
    assign fates_discard_5 = controls_5_fate_discard;
    assign fates_urgent_6 = controls_6_fate_urgent;
    assign fates_discard_6 = controls_6_fate_discard;
    assign fates_urgent_7 = controls_7_fate_urgent;
    assign fates_discard_7 = controls_7_fate_discard;
    assign events_0 = controls_0_events;
    assign events_1 = controls_1_events;
    assign events_2 = controls_2_events;
    assign events_3 = controls_3_events;
    assign events_4 = controls_4_events;
    assign events_5 = controls_5_events;
    assign events_6 = controls_6_events;
    assign events_7 = controls_7_events;
    assign soon = {inputs_soon_7, inputs_soon_6, inputs_soon_5, inputs_soon_4, inputs_soon_3,
        inputs_soon_2, inputs_soon_1, inputs_soon_0};
    assign called_inputs = usher_0_next_input;
    assign called_outputs = usher_0_next_output;
    assign next_round_joining = soon & ~arbiter_matched_inputs & ~called_inputs;
    assign next_round_reserved = reserved_inputs;
    assign next_round_called = soon & ~arbiter_matched_inputs & called_inputs;
    assign reserving = (controls_0_reserved ? (8'd1 << patrol_inputs_0) : 8'd0) |
        (controls_1_reserved ? (8'd1 << patrol_inputs_1) : 8'd0) | (controls_2_reserved ? (8'd1 <<
        patrol_inputs_2) : 8'd0) | (controls_3_reserved ? (8'd1 << patrol_inputs_3) : 8'd0) |
        (controls_4_reserved ? (8'd1 << patrol_inputs_4) : 8'd0) | (controls_5_reserved ? (8'd1 <<
        patrol_inputs_5) : 8'd0) | (controls_6_reserved ? (8'd1 << patrol_inputs_6) : 8'd0) |
        (controls_7_reserved ? (8'd1 << patrol_inputs_7) : 8'd0);

    always @(posedge clock) begin
        reserved_inputs <= reserving;
    end

    wire unused = &{1'b0, mail_lane_0, mail_lane_1, mail_lane_2, mail_lane_3, mail_lane_4,
        mail_lane_5, mail_lane_6, mail_lane_7, controls_0_urgent, controls_1_urgent,
        controls_2_urgent, controls_3_urgent, controls_4_urgent, controls_5_urgent,
        controls_6_urgent, controls_7_urgent};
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

    crosslane_round_robin_turn round_robin (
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

    crosslane_round_robin_turn round_robin (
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
    wire [7:0] accepted;
    // The matched ports have registers of their own, as much of the switch waits for them.
    reg [7:0] proposers;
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
    assign matched_0 = proposers;
    assign matched_1 = accepters;
    assign offered = proposals_0 | proposals_1 | proposals_2 | proposals_3 | proposals_4 |
        proposals_5 | proposals_6 | proposals_7;
    assign accepted = choices_1_0 | choices_1_1 | choices_1_2 | choices_1_3 | choices_1_4 |
        choices_1_5 | choices_1_6 | choices_1_7;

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
        if (phase[3]) proposers <= 8'd0;
        else if (choosing[1]) proposers <= accepted;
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

// One output's part in a round: which lanes may compete, which does, and its packet's fate.
//
// A packet is discarded by matching it as usual, and then not sending it.
module crosslane_output_control (
    input wire clock,
    // Reset.
    input wire sweep_active,
    input wire [12:0] sweep_index,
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
    input wire [1:0] write_entry,
    input wire [3:0] write_lanes,
    input wire [7:0] write_spare,
    // At sample: the lifetime codes below this inspect in this round.
    input wire [4:0] codes,
    // At sample: for each lane, the inputs that wait for it.
    input wire [7:0] requests_0,
    input wire [7:0] requests_1,
    input wire [7:0] requests_2,
    input wire [7:0] requests_3,
    // At sample: the lanes with credit.
    input wire [3:0] credited,
    // At sample: it would take a VL15 packet.
    output wire accepting,
    // The queue that the patrol is at, valid in its first round there.
    input wire visited_valid,
    input wire [2:0] visited_port,
    input wire [1:0] visited_lane,
    // The guard may reserve on this visit.
    input wire enforcing,
    // It has reserved this output for that queue.
    output wire reserved,
    // At commit: who takes part in the next round.
    input wire [7:0] next_round_joining,
    input wire [7:0] next_round_reserved,
    input wire [7:0] next_round_called,
    // At commit: this output will be free in time for it.
    input wire soon,
    // At commit: it is called for a VL15 packet in it.
    input wire called,
    // After sample: the lane that competes.
    output wire [1:0] lane,
    // After sample: the inputs that compete.
    output wire [7:0] contenders,
    // They compete for VL15.
    output wire urgent,
    // At commit: this output is matched.
    input wire matched,
    // At m: the input and lane of that packet.
    input wire booking_valid,
    input wire [2:0] booking_port,
    input wire [1:0] booking_lane,
    // From m: what becomes of it.
    output reg fate_urgent,
    output reg fate_discard,
    // At m+2: its credit.
    input wire [4:0] blocks,
    // At m: a bit for each event of the round.
    output reg [16:0] events
);
    wire [3:0] requested;
    wire [3:0] listed;
    wire [3:0] sendable;
    wire [3:0] open;
    reg was_down;
    reg was_asked;
    wire serve;
    wire served_valid;
    wire [2:0] served_port;
    wire [1:0] served_lane;
    wire stalls;
    wire expires;
    wire down_late;
    wire held_late;
    wire guard_reserved;
    wire picker_free;
    wire picker_urgent;
    wire [1:0] picker_lane;
    wire [7:0] picker_contenders;
    wire [3:0] arbiter_0_listed;
    wire [3:0] arbiter_0_overtakes_0;
    wire [3:0] arbiter_0_overtakes_1;
    wire [3:0] arbiter_0_overtakes_2;
    wire [3:0] arbiter_0_overtakes_3;
    wire [3:0] watchdog_0_overdue;
    wire watchdog_0_stalls;
    wire watchdog_0_expires;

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
        .requests_1(requests_1),
        .requests_2(requests_2),
        .requests_3(requests_3),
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
        .requests_1(requests_1),
        .requests_2(requests_2),
        .requests_3(requests_3),
        .open(open),
        .accepting(accepting),
        .overtakes_0(arbiter_0_overtakes_0),
        .overtakes_1(arbiter_0_overtakes_1),
        .overtakes_2(arbiter_0_overtakes_2),
        .overtakes_3(arbiter_0_overtakes_3),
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

    crosslane_lane_arbiter arbiter_0 (
        .clock(clock),
        .clear(sweep_active),
        .write_tables(write_tables),
        .write_entry(write_entry),
        .write_lanes(write_lanes),
        .write_spare(write_spare),
        .limit(rules_high_limit),
        .sample(sample),
        .commit(commit),
        .lane(picker_lane),
        .serve(served_valid),
        .blocks(blocks),
        .listed(arbiter_0_listed),
        .overtakes_0(arbiter_0_overtakes_0),
        .overtakes_1(arbiter_0_overtakes_1),
        .overtakes_2(arbiter_0_overtakes_2),
        .overtakes_3(arbiter_0_overtakes_3)
    );

    crosslane_watchdog watchdog_0 (
        .clock(clock),
        .clear(sweep_active),
        .sample(sample),
        .commit(commit),
        .codes(codes),
        .rules_high_limit(rules_high_limit),
        .rules_lifetime(rules_lifetime),
        .rules_stall_count(rules_stall_count),
        .requested(requested),
        .sendable(sendable),
        .served_valid(served_valid),
        .served_port(served_port),
        .served_lane(served_lane),
        .lane(picker_lane),
        .serve(serve),
        .down(was_down),
        .overdue(watchdog_0_overdue),
        .stalls(watchdog_0_stalls),
        .expires(watchdog_0_expires)
    );

    assign accepting = !held_late;
    assign reserved = guard_reserved;
    assign lane = picker_lane;
    assign contenders = picker_contenders;
    assign urgent = picker_urgent;
    assign requested = {(|requests_3), (|requests_2), (|requests_1), (|requests_0)};
    assign listed = arbiter_0_listed;
    assign sendable = !held_late ? (credited & listed) : 4'd0;
    assign open = sendable | (down_late ? 4'd15 : 4'd0) | watchdog_0_overdue;
    assign serve = commit && matched && !picker_urgent;
    assign served_valid = booking_valid && !fate_urgent;
    assign served_port = booking_port;
    assign served_lane = booking_lane;
    assign stalls = serve && !was_down && watchdog_0_stalls;
    assign expires = serve && !was_down && watchdog_0_expires;

    always @(posedge clock) begin
        if (commit && matched) fate_urgent <= picker_urgent;
        if (commit && matched) fate_discard <= was_down || stalls || expires;
        events <= {(commit && !matched && was_asked), {4'd0, expires}, stalls, (commit && matched &&
            was_down), 9'd0};
        if (sample) was_down <= down_late;
        if (sweep_active) was_asked <= 1'b0;
        else if (sample) was_asked <= picker_free && (|requested);
    end
endmodule

// An output's head-of-queue lifetime and lane stall. Its state changes at commit.
//
// A lane that has been blocked for a lifetime may give up one packet. After enough of those in a
// row it stalls, and gives up all.
module crosslane_watchdog (
    input wire clock,
    // Reset.
    input wire clear,
    // The first cycle of a round.
    input wire sample,
    // The last cycle of a round.
    input wire commit,
    // At sample: the codes below this inspect in this round.
    input wire [4:0] codes,
    // At sample: the registers.
    input wire [7:0] rules_high_limit,
    input wire [4:0] rules_lifetime,
    input wire [2:0] rules_stall_count,
    // At sample: the lanes that a packet waits for.
    input wire [3:0] requested,
    // At sample: the lanes that may send.
    input wire [3:0] sendable,
    // At m: a lane was served. Its request and credit are out of date in this round.
    input wire served_valid,
    input wire [2:0] served_port,
    input wire [1:0] served_lane,
    // After sample: the lane that competes in this round.
    input wire [1:0] lane,
    // At commit: it is matched.
    input wire serve,
    // At commit: its packet is discarded anyway, as the link is down.
    input wire down,
    // The lanes that compete even if they may not send.
    output wire [3:0] overdue,
    // At commit: the competing lane is stalled.
    output reg stalls,
    // At commit: it is not, but its packet has expired.
    output reg expires
);
    reg off;
    reg tick;
    reg [2:0] stall_count;
    reg [3:0] was_sendable;
    reg [3:0] blocked;
    // For each lane, a bit for each tick that it has been blocked for: shifting needs no logic.
    reg [2:0] ages_0;
    reg [2:0] ages_1;
    reg [2:0] ages_2;
    reg [2:0] ages_3;
    reg stalled_0;
    reg stalled_1;
    reg stalled_2;
    reg stalled_3;
    // The same for each tick that it has been stalled for.
    reg [14:0] stall_ages_0;
    reg [14:0] stall_ages_1;
    reg [14:0] stall_ages_2;
    reg [14:0] stall_ages_3;
    // For each lane: the packets that have expired in a row.
    reg [2:0] streaks_0;
    reg [2:0] streaks_1;
    reg [2:0] streaks_2;
    reg [2:0] streaks_3;
    reg [2:0] streak;
    wire [2:0] longer;
    wire last_straw;
    wire wiping;
    wire ticking;
    wire [3:0] serving;

    assign overdue = {(stalled_3 || ages_3[2]), (stalled_2 || ages_2[2]), (stalled_1 || ages_1[2]),
        (stalled_0 || ages_0[2])};
    assign longer = (expires && !down && (|stall_count)) ? (streak + 3'd1) : 3'd0;
    assign last_straw = (|longer) && (longer >= stall_count);
    assign wiping = clear || (commit && off);
    assign ticking = commit && tick;
    assign serving = serve ? (4'd1 << lane) : 4'd0;

    always @(posedge clock) begin
        if (lane[1]) begin
            if (lane[0]) stalls <= stalled_3;
            else stalls <= stalled_2;
        end
        else if (lane[0]) stalls <= stalled_1;
        else stalls <= stalled_0;
        expires <= !(lane[1] ? (lane[0] ? stalled_3 : stalled_2) : (lane[0] ? stalled_1 :
            stalled_0)) && !was_sendable[lane];
        if (sample) off <= rules_lifetime >= 5'd20;
        if (clear) tick <= 1'b0;
        else if (sample) tick <= rules_lifetime < codes;
        if (sample) stall_count <= rules_stall_count;
        if (sample) was_sendable <= sendable;
        if (sample) blocked <= requested & ~sendable & ~(served_valid ? (4'd1 << served_lane) :
            4'd0);
        if (wiping || serving[0] || stalled_0 || (ticking && !blocked[0])) ages_0 <= 3'd0;
        else if (ticking) ages_0 <= {ages_0[1:0], 1'b1};
        if (wiping || serving[1] || stalled_1 || (ticking && !blocked[1])) ages_1 <= 3'd0;
        else if (ticking) ages_1 <= {ages_1[1:0], 1'b1};
        if (wiping || serving[2] || stalled_2 || (ticking && !blocked[2])) ages_2 <= 3'd0;
        else if (ticking) ages_2 <= {ages_2[1:0], 1'b1};
        if (wiping || serving[3] || stalled_3 || (ticking && !blocked[3])) ages_3 <= 3'd0;
        else if (ticking) ages_3 <= {ages_3[1:0], 1'b1};
        if (wiping) stalled_0 <= 1'b0;
        else stalled_0 <= (serving[0] && last_straw) || (stalled_0 && !(ticking &&
            stall_ages_0[14]));
        if (wiping) stalled_1 <= 1'b0;
        else stalled_1 <= (serving[1] && last_straw) || (stalled_1 && !(ticking &&
            stall_ages_1[14]));
        if (wiping) stalled_2 <= 1'b0;
        else stalled_2 <= (serving[2] && last_straw) || (stalled_2 && !(ticking &&
            stall_ages_2[14]));
        if (wiping) stalled_3 <= 1'b0;
        else stalled_3 <= (serving[3] && last_straw) || (stalled_3 && !(ticking &&
            stall_ages_3[14]));
        if (!stalled_0) stall_ages_0 <= 15'd0;
        else if (ticking) stall_ages_0 <= {stall_ages_0[13:0], 1'b1};
        if (!stalled_1) stall_ages_1 <= 15'd0;
        else if (ticking) stall_ages_1 <= {stall_ages_1[13:0], 1'b1};
        if (!stalled_2) stall_ages_2 <= 15'd0;
        else if (ticking) stall_ages_2 <= {stall_ages_2[13:0], 1'b1};
        if (!stalled_3) stall_ages_3 <= 15'd0;
        else if (ticking) stall_ages_3 <= {stall_ages_3[13:0], 1'b1};
        if (wiping) streaks_0 <= 3'd0;
        else if (serving[0]) begin
            if (!last_straw) streaks_0 <= longer;
            else streaks_0 <= 3'd0;
        end
        if (wiping) streaks_1 <= 3'd0;
        else if (serving[1]) begin
            if (!last_straw) streaks_1 <= longer;
            else streaks_1 <= 3'd0;
        end
        if (wiping) streaks_2 <= 3'd0;
        else if (serving[2]) begin
            if (!last_straw) streaks_2 <= longer;
            else streaks_2 <= 3'd0;
        end
        if (wiping) streaks_3 <= 3'd0;
        else if (serving[3]) begin
            if (!last_straw) streaks_3 <= longer;
            else streaks_3 <= 3'd0;
        end
        if (lane[1]) begin
            if (lane[0]) streak <= streaks_3;
            else streak <= streaks_2;
        end
        else if (lane[0]) streak <= streaks_1;
        else streak <= streaks_0;
    end

    wire unused = &{1'b0, rules_high_limit, served_port};
endmodule

// Ranks an output's lanes: those of the high table, and then those of the low one.
//
// Once the high table has sent its limit, the two change places for one packet of the low table.
module crosslane_lane_arbiter (
    input wire clock,
    // Reset.
    input wire clear,
    // Writes the tables.
    input wire [1:0] write_tables,
    input wire [1:0] write_entry,
    input wire [3:0] write_lanes,
    input wire [7:0] write_spare,
    // The high-priority limit.
    input wire [7:0] limit,
    // The first cycle of a round.
    input wire sample,
    // The last cycle of a round.
    input wire commit,
    // After sample: the lane that competes in this round.
    input wire [1:0] lane,
    // At m: it is matched.
    input wire serve,
    // At m+2: that packet's credit.
    input wire [4:0] blocks,
    // At sample: the lanes that either table serves.
    output reg [3:0] listed,
    // At sample: for each lane, the lower lanes that it comes before.
    output reg [3:0] overtakes_0,
    output reg [3:0] overtakes_1,
    output reg [3:0] overtakes_2,
    output reg [3:0] overtakes_3
);
    // The lanes that the table in first place serves.
    wire [3:0] favoured;
    // For each lane, the other lanes with which the low table settles its order.
    wire [3:0] by_low_0;
    wire [3:0] by_low_1;
    wire [3:0] by_low_2;
    wire [3:0] by_low_3;
    // A bit for the table that the competing lane would be served from.
    reg [1:0] account;
    wire from_low;
    // That table's entries, from the lane's next one on.
    reg [3:0] found;
    // At commit: the weight that this entry has left, less 1.
    reg [7:0] spare;
    // `account`, `found` and `spare` from m on, when a write may have changed the tables.
    reg [1:0] served_account;
    reg [3:0] served_entries;
    reg [7:0] served_spare;
    wire [8:0] charged;
    wire [1:0] found_entry_first;
    wire found_entry_more;
    wire [1:0] charge_late;
    wire [7:0] spares_data_0;
    wire [3:0] tables_0_listed;
    wire [3:0] tables_0_overtakes_0;
    wire [3:0] tables_0_overtakes_1;
    wire [3:0] tables_0_overtakes_2;
    wire [3:0] tables_0_overtakes_3;
    wire [3:0] tables_0_coming_0;
    wire [3:0] tables_0_coming_1;
    wire [3:0] tables_0_coming_2;
    wire [3:0] tables_0_coming_3;
    wire [3:0] tables_0_pointer;
    wire tables_0_begun;
    wire [7:0] tables_0_spare;
    wire [3:0] tables_1_listed;
    wire [3:0] tables_1_overtakes_0;
    wire [3:0] tables_1_overtakes_1;
    wire [3:0] tables_1_overtakes_2;
    wire [3:0] tables_1_overtakes_3;
    wire [3:0] tables_1_coming_0;
    wire [3:0] tables_1_coming_1;
    wire [3:0] tables_1_coming_2;
    wire [3:0] tables_1_coming_3;
    wire [3:0] tables_1_pointer;
    wire tables_1_begun;
    wire [7:0] tables_1_spare;
    wire high_limit_yields;

    crosslane_lowest_found_entry found_entry (
        .members(found),
        .first(found_entry_first),
        .more(found_entry_more)
    );

    crosslane_delay_charge charge (
        .clock(clock),
        .early(serve ? served_account : 2'd0),
        .late(charge_late)
    );

    crosslane_ram_spares spares (
        .clock(clock),
        .write(|write_tables),
        .write_address({write_tables[1], write_entry}),
        .write_data(write_spare),
        .address_0({account[1], found_entry_first}),
        .data_0(spares_data_0)
    );

    crosslane_lane_table tables_0 (
        .clock(clock),
        .clear(clear),
        .write_tables({1'b0, write_tables[0]}),
        .write_entry(write_entry),
        .write_lanes(write_lanes),
        .write_spare(write_spare),
        .serve(serve && served_account[0]),
        .served(served_entries),
        .charge(charge_late[0]),
        .charged(charged),
        .listed(tables_0_listed),
        .overtakes_0(tables_0_overtakes_0),
        .overtakes_1(tables_0_overtakes_1),
        .overtakes_2(tables_0_overtakes_2),
        .overtakes_3(tables_0_overtakes_3),
        .coming_0(tables_0_coming_0),
        .coming_1(tables_0_coming_1),
        .coming_2(tables_0_coming_2),
        .coming_3(tables_0_coming_3),
        .pointer(tables_0_pointer),
        .begun(tables_0_begun),
        .spare(tables_0_spare)
    );

    crosslane_lane_table tables_1 (
        .clock(clock),
        .clear(clear),
        .write_tables({1'b0, write_tables[1]}),
        .write_entry(write_entry),
        .write_lanes(write_lanes),
        .write_spare(write_spare),
        .serve(serve && served_account[1]),
        .served(served_entries),
        .charge(charge_late[1]),
        .charged(charged),
        .listed(tables_1_listed),
        .overtakes_0(tables_1_overtakes_0),
        .overtakes_1(tables_1_overtakes_1),
        .overtakes_2(tables_1_overtakes_2),
        .overtakes_3(tables_1_overtakes_3),
        .coming_0(tables_1_coming_0),
        .coming_1(tables_1_coming_1),
        .coming_2(tables_1_coming_2),
        .coming_3(tables_1_coming_3),
        .pointer(tables_1_pointer),
        .begun(tables_1_begun),
        .spare(tables_1_spare)
    );

    crosslane_high_limit high_limit (
        .clock(clock),
        .clear(clear || charge_late[1]),
        .sample(sample),
        .limit(limit),
        .serve(serve && served_account[0]),
        .charge(charge_late[0]),
        .blocks(blocks),
        .yields(high_limit_yields)
    );

    assign favoured = high_limit_yields ? tables_1_listed : tables_0_listed;
    assign by_low_0 = (favoured | (favoured[0] ? 4'd15 : 4'd0)) ^ (!high_limit_yields ? 4'd15 :
        4'd0);
    assign by_low_1 = (favoured | (favoured[1] ? 4'd15 : 4'd0)) ^ (!high_limit_yields ? 4'd15 :
        4'd0);
    assign by_low_2 = (favoured | (favoured[2] ? 4'd15 : 4'd0)) ^ (!high_limit_yields ? 4'd15 :
        4'd0);
    assign by_low_3 = (favoured | (favoured[3] ? 4'd15 : 4'd0)) ^ (!high_limit_yields ? 4'd15 :
        4'd0);
    assign from_low = favoured[lane] == high_limit_yields;
    assign charged = {1'b0, served_spare} - {4'd0, blocks};

    always @(posedge clock) begin
        listed <= tables_0_listed | tables_1_listed;
        overtakes_0 <= (tables_1_overtakes_0 & by_low_0) | (tables_0_overtakes_0 & ~by_low_0);
        overtakes_1 <= (tables_1_overtakes_1 & by_low_1) | (tables_0_overtakes_1 & ~by_low_1);
        overtakes_2 <= (tables_1_overtakes_2 & by_low_2) | (tables_0_overtakes_2 & ~by_low_2);
        overtakes_3 <= (tables_1_overtakes_3 & by_low_3) | (tables_0_overtakes_3 & ~by_low_3);
        if (listed[lane]) account <= 2'd1 << from_low;
        else account <= 2'd0;
        if (from_low) found <= (lane[1] ? (lane[0] ? tables_1_coming_3 : tables_1_coming_2) :
            (lane[0] ? tables_1_coming_1 : tables_1_coming_0)) | 4'd8;
        else found <= (lane[1] ? (lane[0] ? tables_0_coming_3 : tables_0_coming_2) : (lane[0] ?
            tables_0_coming_1 : tables_0_coming_0)) | 4'd8;
        if (account[1] && tables_1_begun && (found == tables_1_pointer)) spare <= tables_1_spare;
        else if (account[0] && tables_0_begun && (found == tables_0_pointer)) spare <=
            tables_0_spare;
        else spare <= spares_data_0;
        if (commit) served_account <= account;
        if (commit) served_entries <= found;
        if (commit) served_spare <= spare;
    end

    wire unused = &{1'b0, found_entry_more};
endmodule

// Counts down a run of packets from the high table, from the limit that stood at its first.
module crosslane_high_limit (
    input wire clock,
    // Reset, or a packet from the low table, which ends the run.
    input wire clear,
    // The first cycle of a round.
    input wire sample,
    // In the cycle after: the register.
    input wire [7:0] limit,
    // At m: the high table is served.
    input wire serve,
    // At m+2: that packet is charged.
    input wire charge,
    // At m+2: its credit.
    input wire [4:0] blocks,
    // From m+3: the limit is reached, and the low table goes first.
    output reg yields
);
    reg sampled;
    reg limited;
    reg running;
    // The half blocks that the run may still send. Its first packet pays one more, so that the sign
    // alone tells when they are spent.
    reg [15:0] allowance;
    wire [15:0] charged;

    assign charged = allowance - {10'd0, {blocks, !allowance[0]}};

    always @(posedge clock) begin
        if (clear) yields <= 1'b0;
        else if (!(serve && limited)) begin
            if (charge && running && charged[15]) yields <= 1'b1;
        end
        sampled <= sample;
        if (sampled && !running) limited <= limit != 8'd255;
        if (clear) running <= 1'b0;
        else if (serve && limited) running <= 1'b1;
        if (sampled && !running) allowance <= {1'b0, {limit, 7'd0}};
        else if (charge) allowance <= charged;
    end
endmodule

// One table's lanes, and whose turn it is.
//
// It ranks the lanes ahead of time, by their next entries, so that a round need not search it.
module crosslane_lane_table (
    input wire clock,
    // Reset.
    input wire clear,
    // Writes an entry's lane, if the lowest bit of `tables` is set.
    input wire [1:0] write_tables,
    input wire [1:0] write_entry,
    input wire [3:0] write_lanes,
    input wire [7:0] write_spare,
    // At m: an entry is served.
    input wire serve,
    // The entries from that one on.
    input wire [3:0] served,
    // At m+2: its packet is charged.
    input wire charge,
    // The weight that it then has left, less 1, below a bit that says that it has none.
    input wire [8:0] charged,
    // The lanes that have an entry with a weight.
    output wire [3:0] listed,
    // For each lane, the lower lanes that it comes before. A charge shows at m+3.
    output wire [3:0] overtakes_0,
    output wire [3:0] overtakes_1,
    output wire [3:0] overtakes_2,
    output wire [3:0] overtakes_3,
    // For each lane, the entries from its next one on.
    output wire [3:0] coming_0,
    output wire [3:0] coming_1,
    output wire [3:0] coming_2,
    output wire [3:0] coming_3,
    // The entries from the current one on.
    output reg [3:0] pointer,
    // The current entry has sent, and has weight left.
    output reg begun,
    // That weight, less 1.
    output reg [7:0] spare
);
    // For each entry, a bit for its lane, unless its weight is 0.
    reg [3:0] entries_0;
    reg [3:0] entries_1;
    reg [3:0] entries_2;
    reg [3:0] entries_3;
    // For each lane, its entries.
    wire [3:0] members_0;
    wire [3:0] members_1;
    wire [3:0] members_2;
    wire [3:0] members_3;
    // The lanes whose next entry comes before the table wraps round.
    wire [3:0] ahead;
    wire [3:0] turns_0_choice;
    wire [3:0] turns_0_following;
    wire [3:0] turns_1_choice;
    wire [3:0] turns_1_following;
    wire [3:0] turns_2_choice;
    wire [3:0] turns_2_following;
    wire [3:0] turns_3_choice;
    wire [3:0] turns_3_following;

    crosslane_round_robin_search_2 turns_0 (
        .requests(members_0),
        .pointer(pointer),
        .choice(turns_0_choice),
        .following(turns_0_following)
    );

    crosslane_round_robin_search_2 turns_1 (
        .requests(members_1),
        .pointer(pointer),
        .choice(turns_1_choice),
        .following(turns_1_following)
    );

    crosslane_round_robin_search_2 turns_2 (
        .requests(members_2),
        .pointer(pointer),
        .choice(turns_2_choice),
        .following(turns_2_following)
    );

    crosslane_round_robin_search_2 turns_3 (
        .requests(members_3),
        .pointer(pointer),
        .choice(turns_3_choice),
        .following(turns_3_following)
    );

    assign listed = {(|members_3), (|members_2), (|members_1), (|members_0)};
    assign overtakes_0 = 4'd0;
    assign overtakes_1 = {3'd0, {((ahead[1] && !ahead[0]) || ((ahead[1] == ahead[0]) && (|(coming_1
        & ~coming_0))))}};
    assign overtakes_2 = {2'd0, {((ahead[2] && !ahead[1]) || ((ahead[2] == ahead[1]) && (|(coming_2
        & ~coming_1)))), ((ahead[2] && !ahead[0]) || ((ahead[2] == ahead[0]) && (|(coming_2 &
        ~coming_0))))}};
    assign overtakes_3 = {1'b0, {((ahead[3] && !ahead[2]) || ((ahead[3] == ahead[2]) && (|(coming_3
        & ~coming_2)))), ((ahead[3] && !ahead[1]) || ((ahead[3] == ahead[1]) && (|(coming_3 &
        ~coming_1)))), ((ahead[3] && !ahead[0]) || ((ahead[3] == ahead[0]) && (|(coming_3 &
        ~coming_0))))}};
    assign coming_0 = turns_0_choice | turns_0_following;
    assign coming_1 = turns_1_choice | turns_1_following;
    assign coming_2 = turns_2_choice | turns_2_following;
    assign coming_3 = turns_3_choice | turns_3_following;
    assign members_0 = {entries_3[0], entries_2[0], entries_1[0], entries_0[0]};
    assign members_1 = {entries_3[1], entries_2[1], entries_1[1], entries_0[1]};
    assign members_2 = {entries_3[2], entries_2[2], entries_1[2], entries_0[2]};
    assign members_3 = {entries_3[3], entries_2[3], entries_1[3], entries_0[3]};
    assign ahead = {(|(members_3 & pointer)), (|(members_2 & pointer)), (|(members_1 & pointer)),
        (|(members_0 & pointer))};

    always @(posedge clock) begin
        if (clear) pointer <= 4'd0;
        else if (serve) pointer <= served;
        else if (charge) begin
            if (charged[8]) pointer <= {pointer[2:0], 1'b0};
        end
        if (clear) begun <= 1'b0;
        else if (!serve) begin
            if (charge) begun <= !charged[8];
        end
        if (charge) spare <= charged[7:0];
        if (write_tables[0] && (write_entry == 2'd0)) entries_0 <= write_lanes;
        if (write_tables[0] && (write_entry == 2'd1)) entries_1 <= write_lanes;
        if (write_tables[0] && (write_entry == 2'd2)) entries_2 <= write_lanes;
        if (write_tables[0] && (write_entry == 2'd3)) entries_3 <= write_lanes;
    end

    wire unused = &{1'b0, write_tables[1], write_spare};
endmodule

// A memory with one write port. It does not reset. With a single entry, addresses are ignored.
module crosslane_ram_spares (
    input wire clock,
    // A bit for each field to write.
    input wire write,
    // The entry to write.
    input wire [2:0] write_address,
    // Its new value.
    input wire [7:0] write_data,
    // The entry to read, for each read port.
    input wire [2:0] address_0,
    // What was read.
    output wire [7:0] data_0
);
    reg [7:0] entries [0:7];
    always @(posedge clock) if (write) entries[write_address] <= write_data;
    assign data_0 = entries[address_0];
endmodule

// A value some cycles later, or at once.
module crosslane_delay_charge (
    input wire clock,
    // The value now.
    input wire [1:0] early,
    // The value delayed.
    output wire [1:0] late
);
    reg [1:0] stages_0;
    reg [1:0] stages_1;

    assign late = stages_1;

    always @(posedge clock) begin
        stages_0 <= early;
        stages_1 <= stages_0;
    end
endmodule

// The lowest member of a set. Combinational.
module crosslane_lowest_found_entry (
    // A bit for each member.
    input wire [3:0] members,
    // The number of the lowest; 0 if there is none.
    output wire [1:0] first,
    // There are others.
    output wire more
);
    wire [3:0] search_choice;
    wire [3:0] search_following;

    crosslane_round_robin_search_2 search (
        .requests(members),
        .pointer(4'd0),
        .choice(search_choice),
        .following(search_following)
    );

    assign first = {1'b0, search_choice[1] && 1'b1} | (search_choice[2] ? 2'd2 : 2'd0) |
        (search_choice[3] ? 2'd3 : 2'd0);
    assign more = |(members & search_following);

    wire unused = &{1'b0, search_choice[0]};
endmodule

// Picks the first request at or after a pointer, wrapping round. Combinational.
//
// A pointer is a mask of the positions from it upwards; 0 points at position 0.
module crosslane_round_robin_search_2 (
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
    input wire [7:0] requests_0,
    input wire [7:0] requests_1,
    input wire [7:0] requests_2,
    input wire [7:0] requests_3,
    // At sample: the lanes that may compete.
    input wire [3:0] open,
    // At sample: VL15 may.
    input wire accepting,
    // At sample: for each lane, the lower lanes that it comes before.
    input wire [3:0] overtakes_0,
    input wire [3:0] overtakes_1,
    input wire [3:0] overtakes_2,
    input wire [3:0] overtakes_3,
    // At commit: the inputs of the next round.
    input wire [7:0] next_round_joining,
    input wire [7:0] next_round_reserved,
    input wire [7:0] next_round_called,
    // At commit: this output joins it.
    input wire joins,
    // At commit: it is called for a VL15 packet.
    input wire called,
    // At commit: the queue that it is reserved for, if it is.
    input wire reservation_valid,
    input wire [2:0] reservation_port,
    input wire [1:0] reservation_lane,
    // It takes part in this round.
    output reg free,
    // It takes part for VL15.
    output reg urgent,
    // After sample: the lane; 0 for VL15.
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
    // A bit for the lane, if any competes.
    reg [3:0] picked;
    wire [3:0] first;
    wire [3:0] asked;
    wire [3:0] eligible;
    // For each lane, the lanes that come before it.
    wire [3:0] before_0;
    wire [3:0] before_1;
    wire [3:0] before_2;
    wire [3:0] before_3;
    wire [1:0] chosen;
    wire [7:0] gathered;

    assign contenders = gathered & allowed_inputs;
    assign first = {(eligible[3] && !(|(eligible & before_3))), (eligible[2] && !(|(eligible &
        before_2))), (eligible[1] && !(|(eligible & before_1))), (eligible[0] && !(|(eligible &
        before_0)))};
    assign asked = {(|(requests_3 & allowed_inputs)), (|(requests_2 & allowed_inputs)),
        (|(requests_1 & allowed_inputs)), (|(requests_0 & allowed_inputs))};
    assign eligible = asked & allowed_lanes & open;
    assign before_0 = {overtakes_3[0], overtakes_2[0], overtakes_1[0], overtakes_0[0]};
    assign before_1 = {overtakes_3[1], overtakes_2[1], overtakes_1[1], (overtakes_0[1] ||
        !overtakes_1[0])};
    assign before_2 = {overtakes_3[2], overtakes_2[2], (overtakes_1[2] || !overtakes_2[1]),
        (overtakes_0[2] || !overtakes_2[0])};
    assign before_3 = {overtakes_3[3], (overtakes_2[3] || !overtakes_3[2]), (overtakes_1[3] ||
        !overtakes_3[1]), (overtakes_0[3] || !overtakes_3[0])};
    assign chosen = {1'b0, first[1] && 1'b1} | (first[2] ? 2'd2 : 2'd0) | (first[3] ? 2'd3 : 2'd0);
    assign gathered = (picked[0] ? seen_0 : 8'd0) | (picked[1] ? seen_1 : 8'd0) | (picked[2] ?
        seen_2 : 8'd0) | (picked[3] ? seen_3 : 8'd0);

    always @(posedge clock) begin
        if (commit) free <= joins;
        if (commit) urgent <= joins && called;
        if (sample) lane <= chosen;
        if (commit) begin
            if (called) allowed_inputs <= next_round_called;
            else if (reservation_valid) allowed_inputs <= next_round_joining & (8'd1 <<
                reservation_port);
            else allowed_inputs <= next_round_joining & ~next_round_reserved;
        end
        if (commit) begin
            if (called || !joins) allowed_lanes <= 4'd0;
            else if (reservation_valid) allowed_lanes <= 4'd1 << reservation_lane;
            else allowed_lanes <= 4'd15;
        end
        if (sample) begin
            if (urgent) seen_0 <= 8'd255;
            else seen_0 <= requests_0;
        end
        if (sample) seen_1 <= requests_1;
        if (sample) seen_2 <= requests_2;
        if (sample) seen_3 <= requests_3;
        if (sample) picked <= first | {3'd0, urgent && accepting};
    end
endmodule

// One output's starvation guard: reserves it for a queue that has waited since the last visit.
//
// The reservation ends when the queue is served, its lane closes, or the patrol moves on.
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
    // It may reserve on this visit.
    input wire enforcing,
    // For each lane, the inputs that wait for it.
    input wire [7:0] requests_0,
    input wire [7:0] requests_1,
    input wire [7:0] requests_2,
    input wire [7:0] requests_3,
    // The lanes that may compete.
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
        else if (sample && visited_valid) reserved <= enforcing && stale_data_0;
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

// Gives VL15 its priority: calls one waiting packet in each round, in turn.
//
// In the next round, that packet's ports ask for each other and nothing else.
module crosslane_usher (
    input wire clock,
    // Reset.
    input wire clear,
    // The first cycle of a round.
    input wire sample,
    // The last cycle of a round.
    input wire commit,
    // At sample: the inputs at which a VL15 packet waits.
    input wire [7:0] waiting,
    // The output of each.
    input wire [2:0] targets_0,
    input wire [2:0] targets_1,
    input wire [2:0] targets_2,
    input wire [2:0] targets_3,
    input wire [2:0] targets_4,
    input wire [2:0] targets_5,
    input wire [2:0] targets_6,
    input wire [2:0] targets_7,
    // At sample: the outputs that would take one.
    input wire [7:0] accepting,
    // At commit: the inputs that are matched.
    input wire [7:0] matched_inputs,
    // At commit: a bit for the input that is called for the next round.
    output reg [7:0] next_input,
    // At commit: a bit for its output.
    output reg [7:0] next_output,
    // At m: a bit for the input whose match is for its VL15 packet.
    output reg [7:0] sent
);
    wire [7:0] eligible;
    wire [2:0] found;
    reg [2:0] target;
    // The input that is called for this round.
    reg [7:0] called;
    reg [7:0] pointer;
    reg [7:0] after_input;
    reg [7:0] after_called;
    wire [7:0] turn_choice;
    wire [7:0] turn_following;

    crosslane_round_robin_turn turn (
        .requests(waiting & ~sent & eligible),
        .pointer(pointer),
        .choice(turn_choice),
        .following(turn_following)
    );

    assign eligible = {accepting[targets_7], accepting[targets_6], accepting[targets_5],
        accepting[targets_4], accepting[targets_3], accepting[targets_2], accepting[targets_1],
        accepting[targets_0]};
    assign found = (next_input[0] ? targets_0 : 3'd0) | (next_input[1] ? targets_1 : 3'd0) |
        (next_input[2] ? targets_2 : 3'd0) | (next_input[3] ? targets_3 : 3'd0) | (next_input[4] ?
        targets_4 : 3'd0) | (next_input[5] ? targets_5 : 3'd0) | (next_input[6] ? targets_6 : 3'd0)
        | (next_input[7] ? targets_7 : 3'd0);

    always @(posedge clock) begin
        if (clear) next_input <= 8'd0;
        else if (sample) next_input <= turn_choice;
        if (|next_input) next_output <= 8'd1 << target;
        else next_output <= 8'd0;
        if (commit) sent <= called & matched_inputs;
        else sent <= 8'd0;
        target <= found;
        if (commit) called <= next_input;
        if (clear) pointer <= 8'd0;
        else if (commit && (|(called & matched_inputs))) pointer <= after_called;
        if (!clear) begin
            if (sample) after_input <= turn_following;
        end
        if (commit) after_called <= after_input;
    end
endmodule

// Picks the first request at or after a pointer, wrapping round. Combinational.
//
// A pointer is a mask of the positions from it upwards; 0 points at position 0.
module crosslane_round_robin_turn (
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

// Tells the rounds in which lanes are inspected: twice in a lifetime, for each code.
module crosslane_ticker (
    input wire clock,
    // Rounds have begun.
    input wire running,
    // A round ends.
    input wire commit,
    // At sample: the codes below this inspect in this round.
    output reg [4:0] codes
);
    reg [5:0] rounds;
    // Ticks of code 0.
    reg [18:0] count;
    reg [4:0] highest_code;
    wire ticking;
    wire [4:0] lowest_zero_first;
    wire lowest_zero_more;

    crosslane_lowest lowest_zero (
        .members(~{1'b0, count}),
        .first(lowest_zero_first),
        .more(lowest_zero_more)
    );

    assign ticking = running && commit && (rounds == 6'd63);

    always @(posedge clock) begin
        if (ticking) codes <= highest_code + 5'd1;
        else codes <= 5'd0;
        if (!running || ticking) rounds <= 6'd0;
        else if (commit) rounds <= rounds + 6'd1;
        if (!running) count <= 19'd0;
        else if (ticking) count <= count + 19'd1;
        highest_code <= lowest_zero_first;
    end

    wire unused = &{1'b0, lowest_zero_more};
endmodule

// The lowest member of a set. Combinational.
module crosslane_lowest (
    // A bit for each member.
    input wire [19:0] members,
    // The number of the lowest; 0 if there is none.
    output wire [4:0] first,
    // There are others.
    output wire more
);
    wire [19:0] search_choice;
    wire [19:0] search_following;

    crosslane_round_robin_search search (
        .requests(members),
        .pointer(20'd0),
        .choice(search_choice),
        .following(search_following)
    );

    assign first = {1'b0, {1'b0, {1'b0, {1'b0, search_choice[1] && 1'b1} | (search_choice[2] ? 2'd2
        : 2'd0) | (search_choice[3] ? 2'd3 : 2'd0)} | (search_choice[4] ? 3'd4 : 3'd0) |
        (search_choice[5] ? 3'd5 : 3'd0) | (search_choice[6] ? 3'd6 : 3'd0) | (search_choice[7] ?
        3'd7 : 3'd0)} | (search_choice[8] ? 4'd8 : 4'd0) | (search_choice[9] ? 4'd9 : 4'd0) |
        (search_choice[10] ? 4'd10 : 4'd0) | (search_choice[11] ? 4'd11 : 4'd0) | (search_choice[12]
        ? 4'd12 : 4'd0) | (search_choice[13] ? 4'd13 : 4'd0) | (search_choice[14] ? 4'd14 : 4'd0) |
        (search_choice[15] ? 4'd15 : 4'd0)} | (search_choice[16] ? 5'd16 : 5'd0) |
        (search_choice[17] ? 5'd17 : 5'd0) | (search_choice[18] ? 5'd18 : 5'd0) | (search_choice[19]
        ? 5'd19 : 5'd0);
    assign more = |(members & search_following);

    wire unused = &{1'b0, search_choice[0]};
endmodule

// Picks the first request at or after a pointer, wrapping round. Combinational.
//
// A pointer is a mask of the positions from it upwards; 0 points at position 0.
module crosslane_round_robin_search (
    // A bit for each requester.
    input wire [19:0] requests,
    // Whose turn comes first.
    input wire [19:0] pointer,
    // The request picked, if any.
    output wire [19:0] choice,
    // The pointer to one past the choice.
    output wire [19:0] following
);
    wire [19:0] ahead;
    // Stage n has the bits set that lie up to 2^n above a request.
    wire [19:0] smear_ahead_0;
    wire [19:0] smear_ahead_1;
    wire [19:0] smear_ahead_2;
    wire [19:0] smear_ahead_3;
    wire [19:0] smear_ahead_4;
    wire [19:0] smear_ahead_5;
    wire [19:0] smear_any_0;
    wire [19:0] smear_any_1;
    wire [19:0] smear_any_2;
    wire [19:0] smear_any_3;
    wire [19:0] smear_any_4;
    wire [19:0] smear_any_5;
    wire [19:0] above_ahead;
    wire [19:0] above_any;

    assign choice = (|ahead) ? (ahead & ~above_ahead) : (requests & ~above_any);
    assign following = (|ahead) ? above_ahead : above_any;
    assign ahead = requests & pointer;
    assign smear_ahead_0 = {ahead[18:0], 1'b0};
    assign smear_ahead_1 = smear_ahead_0 | {smear_ahead_0[18:0], 1'b0};
    assign smear_ahead_2 = smear_ahead_1 | {smear_ahead_1[17:0], 2'd0};
    assign smear_ahead_3 = smear_ahead_2 | {smear_ahead_2[15:0], 4'd0};
    assign smear_ahead_4 = smear_ahead_3 | {smear_ahead_3[11:0], 8'd0};
    assign smear_ahead_5 = smear_ahead_4 | {smear_ahead_4[3:0], 16'd0};
    assign smear_any_0 = {requests[18:0], 1'b0};
    assign smear_any_1 = smear_any_0 | {smear_any_0[18:0], 1'b0};
    assign smear_any_2 = smear_any_1 | {smear_any_1[17:0], 2'd0};
    assign smear_any_3 = smear_any_2 | {smear_any_2[15:0], 4'd0};
    assign smear_any_4 = smear_any_3 | {smear_any_3[11:0], 8'd0};
    assign smear_any_5 = smear_any_4 | {smear_any_4[3:0], 16'd0};
    assign above_ahead = smear_ahead_5;
    assign above_any = smear_any_5;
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
    reg [8:0] rotations;
    wire leaving;

    assign enforcing = !weighted || !(|rotations);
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
        if (!running) rotations <= 9'd0;
        else if (commit) begin
            if (leaving && (lane == 2'd3)) begin
                if (inputs_0 == 3'd7) rotations <= rotations + 9'd1;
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

    crosslane_delay_write released (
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
    // Reset's freeing of the blocks.
    input wire stock_clear,
    input wire stock_valid,
    input wire [7:0] stock_block,
    // Packets count only while this is high.
    input wire ready,
    // This input.
    input wire [2:0] port,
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
    // Writes the multicast table.
    input wire group_write_halves,
    input wire group_write_group,
    input wire [7:0] group_write_mask,
    // At h+1: where the permissive LID leads on VL15, if anywhere.
    input wire directed_valid,
    input wire [2:0] directed_port,
    input wire [1:0] directed_lane,
    // Writes the SL-to-lane table.
    input wire lane_write_valid,
    input wire lane_write_early,
    input wire [6:0] lane_write_address,
    input wire [2:0] lane_write_entry,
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
    output wire [2:0] mail_port,
    output wire [1:0] mail_lane,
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
    // At m: send the VL15 packet instead.
    input wire urgent_pop,
    // From m: how long it must wait for its ports.
    input wire [1:0] delay,
    // What its output needs to know of it.
    output wire [7:0] ticket_span,
    output wire [4:0] ticket_blocks,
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
    wire [1:0] parser_lane;
    wire [3:0] parser_sl;
    wire parser_urgent;
    wire [1:0] parser_header_lane;
    wire parser_header_lane_exists;
    wire parser_header_urgent;
    wire parser_header_malformed;
    wire [10:0] parser_header_length;
    wire [7:0] parser_header_last_word;
    wire [7:0] parser_header_blocks;
    wire parser_header_has_fecn;
    wire router_routed;
    wire [2:0] router_port;
    wire router_has_lane;
    wire [1:0] router_lane;
    wire router_lacking;
    wire router_fanout_multicast;
    wire router_fanout_more;
    wire [7:0] router_fanout_outputs;
    wire [3:0] router_fanout_sl;
    wire [1:0] router_copy_lane;
    wire admission_stored;
    wire admission_admitted_valid;
    wire [2:0] admission_admitted_port;
    wire [1:0] admission_admitted_lane;
    wire admission_refund;
    wire [16:0] admission_events;
    wire [2:0] buffer_copy_port;
    wire [3:0] buffer_copy_sl;
    wire buffer_mail_valid;
    wire [2:0] buffer_mail_port;
    wire [1:0] buffer_mail_lane;
    wire buffer_mailbox_full;
    wire buffer_wrong_length;
    wire buffer_arrived_bad;
    wire [7:0] buffer_requests_0;
    wire [7:0] buffer_requests_1;
    wire [7:0] buffer_requests_2;
    wire [7:0] buffer_requests_3;
    wire [7:0] buffer_ticket_span;
    wire [4:0] buffer_ticket_blocks;
    wire buffer_ticket_markable;
    wire buffer_ticket_multicast;
    wire buffer_started;
    wire buffer_leaving_valid;
    wire buffer_leaving_last;
    wire buffer_leaving_bad;
    wire [63:0] buffer_leaving_data;
    wire buffer_freed_valid;
    wire [1:0] buffer_freed_lane;
    wire [4:0] buffer_freed_blocks;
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
        .requests_1(buffer_requests_1),
        .requests_2(buffer_requests_2),
        .requests_3(buffer_requests_3),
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
        parser_header_blocks[4:0] : 5'd0;
    assign requests_0 = buffer_requests_0;
    assign requests_1 = buffer_requests_1;
    assign requests_2 = buffer_requests_2;
    assign requests_3 = buffer_requests_3;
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
    input wire [7:0] span,
    // When the port will be free.
    output wire outlook_soon,
    output wire [1:0] outlook_delay
);
    // Cycles until the port is free, less the two from a commit to its earliest start.
    reg [7:0] busy;
    wire load_late;

    crosslane_delay load (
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

    assign limit = sweep_active ? 12'd62 : (limits_data_0 + {4'd0, blocks});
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
    // Reset's freeing of the blocks.
    input wire stock_clear,
    input wire stock_valid,
    input wire [7:0] stock_block,
    // The words, one cycle after the pins.
    input wire word_valid,
    input wire word_last,
    input wire word_bad,
    input wire [63:0] word_data,
    // From h+2.
    input wire [1:0] header_lane,
    input wire header_lane_exists,
    input wire header_urgent,
    input wire header_malformed,
    input wire [10:0] header_length,
    input wire [7:0] header_last_word,
    input wire [7:0] header_blocks,
    input wire header_has_fecn,
    // At h+2: the fewest blocks that a packet needs to be marked.
    input wire [7:0] packet_size,
    // At h+3: store the packet.
    input wire stored,
    // At h+3: its output and lane, valid unless it is on VL15.
    input wire admitted_valid,
    input wire [2:0] admitted_port,
    input wire [1:0] admitted_lane,
    // From h+2: where its copies go.
    input wire fanout_multicast,
    input wire fanout_more,
    input wire [7:0] fanout_outputs,
    input wire [3:0] fanout_sl,
    // The first cycle of a round.
    input wire sample,
    // The output of a later copy.
    output wire [2:0] copy_port,
    // Its service level.
    output wire [3:0] copy_sl,
    // Its lane.
    input wire [1:0] copy_lane,
    // The output that a VL15 packet waits for, if one does.
    output wire mail_valid,
    output wire [2:0] mail_port,
    output wire [1:0] mail_lane,
    // At h+2: there is no room for another.
    output wire mailbox_full,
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
    // At m: send the VL15 packet instead.
    input wire urgent_pop,
    // From m: how long it must wait for its ports.
    input wire [1:0] delay,
    // What its output needs to know of it.
    output wire [7:0] ticket_span,
    output wire [4:0] ticket_blocks,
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
    output wire [1:0] freed_lane,
    output wire [4:0] freed_blocks
);
    reg large_enough;
    reg markable;
    reg [7:0] first_block;
    wire queue_pop_valid;
    wire [2:0] queue_pop_port;
    wire [1:0] queue_pop_lane;
    reg urgent;
    reg fetched;
    reg [19:0] successor;
    wire [7:0] chains_free_block;
    wire [7:0] chains_next_block;
    wire [19:0] chains_successor;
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
    wire packer_leaving_multicast;
    wire packer_leaving_more;
    wire [2:0] packer_leaving_port;
    wire queues_joined_valid;
    wire [2:0] queues_joined_port;
    wire [1:0] queues_joined_lane;
    wire [19:0] queues_appended;
    wire queues_append;
    wire [7:0] queues_predecessor;
    wire [7:0] queues_requests_0;
    wire [7:0] queues_requests_1;
    wire [7:0] queues_requests_2;
    wire [7:0] queues_requests_3;
    wire [19:0] queues_popped;
    wire queues_followed;
    wire mailbox_0_waiting;
    wire [2:0] mailbox_0_target;
    wire [13:0] mailbox_0_packet;
    wire mailbox_0_full;
    wire [7:0] span_cycles;
    wire [7:0] reader_block;
    wire reader_look;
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
        .arriving_blocks(header_blocks[4:0]),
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
        .requests_1(queues_requests_1),
        .requests_2(queues_requests_2),
        .requests_3(queues_requests_3),
        .pop_valid(queue_pop_valid),
        .pop_port(queue_pop_port),
        .pop_lane(queue_pop_lane),
        .bypass(urgent_pop),
        .bypassing({6'd0, mailbox_0_packet}),
        .popped(queues_popped),
        .followed(queues_followed),
        .fetched(fetched),
        .successor(successor)
    );

    crosslane_mailbox mailbox_0 (
        .clock(clock),
        .clear(sweep_active),
        .post(stored && header_urgent),
        .port(admitted_port),
        .posted(packer_to_memory[13:0]),
        .collect(urgent_pop),
        .ending(reader_urgent_ending),
        .waiting(mailbox_0_waiting),
        .target(mailbox_0_target),
        .packet(mailbox_0_packet),
        .full(mailbox_0_full)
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
        .urgent(urgent),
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

    assign copy_port = 3'd0;
    assign copy_sl = 4'd0;
    assign mail_valid = mailbox_0_waiting;
    assign mail_port = mailbox_0_target;
    assign mail_lane = 2'd0;
    assign mailbox_full = mailbox_0_full;
    assign wrong_length = writer_wrong_length;
    assign arrived_bad = writer_arrived_bad;
    assign requests_0 = queues_requests_0;
    assign requests_1 = queues_requests_1;
    assign requests_2 = queues_requests_2;
    assign requests_3 = queues_requests_3;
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

    wire unused = &{1'b0, sweep_index, sweep_advertise, header_lane_exists, header_malformed,
        header_length, fanout_outputs, fanout_sl, sample, copy_lane, queues_joined_valid,
        queues_joined_port, queues_joined_lane, queues_followed};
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
    (* no_rw_check *) reg [64:0] entries [0:2031];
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
    input wire packet_multicast,
    input wire packet_more,
    input wire [2:0] packet_port,
    // From m+1: it is on VL15.
    input wire urgent,
    // The block to read.
    output wire [7:0] block,
    // What follows that block must be looked up.
    output wire look,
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
    output reg [4:0] credit_blocks,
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
        else left <= left - 8'd1;
        if (start) due <= packet_last_word == 8'd1;
        else due <= left == 8'd2;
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

// An input's queue for VL15, which holds one packet until it has left.
module crosslane_mailbox (
    input wire clock,
    // Reset.
    input wire clear,
    // At h+3: a packet comes.
    input wire post,
    // At h+3: its output.
    input wire [2:0] port,
    // At h+4: its descriptor.
    input wire [13:0] posted,
    // At m: it is matched.
    input wire collect,
    // Two cycles before its last word is on the pins.
    input wire ending,
    // From h+4, until it is matched.
    output reg waiting,
    // Its output.
    output reg [2:0] target,
    // As much of its descriptor as it needs: its first block and its length.
    output reg [13:0] packet,
    // At h+2: a header finds no room.
    output reg full
);
    reg arriving;
    wire left_late;

    crosslane_delay_write left (
        .clock(clock),
        .early(ending),
        .late(left_late)
    );

    always @(posedge clock) begin
        waiting <= !clear && (post || (waiting && !collect));
        if (post) target <= port;
        if (arriving) packet <= posted;
        full <= !clear && (post || (full && !left_late));
        arriving <= post;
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
    input wire [2:0] pushes_port_0,
    input wire [1:0] pushes_lane_0,
    // At h+3: its first block.
    input wire [7:0] push_blocks_0,
    // From h+4: its descriptor.
    input wire [19:0] pushed_0,
    // At h+4: the queue that it has joined.
    output wire joined_valid,
    output wire [2:0] joined_port,
    output wire [1:0] joined_lane,
    // At h+4: its descriptor.
    output wire [19:0] appended,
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
    // At m: a packet from no queue is matched instead.
    input wire bypass,
    // That packet's descriptor.
    input wire [19:0] bypassing,
    // From m+1: the matched packet's descriptor.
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
    wire push_valid;
    wire [2:0] push_port;
    wire [1:0] push_lane;
    wire [7:0] push_block;
    // A bit for each source, here and in `linking` and `heading`.
    wire pushing;
    // The one queue whose bit in `occupied` changes.
    wire changing_valid;
    wire [2:0] changing_port;
    wire [1:0] changing_lane;
    wire [7:0] changed_0;
    wire [7:0] changed_1;
    wire [7:0] changed_2;
    wire [7:0] changed_3;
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
    // m+2, and a push kept the pop from emptying its queue at m+1.
    reg deferred;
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

    assign joined_valid = linking;
    assign joined_port = pushes_port_0;
    assign joined_lane = pushes_lane_0;
    assign appended = pushed_0;
    assign append = behind && !(crossed && was_last);
    assign requests_0 = occupied_0;
    assign requests_1 = occupied_1;
    assign requests_2 = occupied_2;
    assign requests_3 = occupied_3;
    assign followed = popping && !was_last;
    assign push_valid = pushes_valid_0;
    assign push_port = pushes_port_0;
    assign push_lane = pushes_lane_0;
    assign push_block = push_blocks_0;
    assign pushing = {pushes_valid_0};
    assign changing_valid = push_valid ? push_valid : emptying;
    assign changing_port = push_valid ? push_port : pop_port;
    assign changing_lane = push_valid ? push_lane : pop_lane;
    assign changed_0 = (changing_valid && (changing_lane == 2'd0)) ? (8'd1 << changing_port) : 8'd0;
    assign changed_1 = (changing_valid && (changing_lane == 2'd1)) ? (8'd1 << changing_port) : 8'd0;
    assign changed_2 = (changing_valid && (changing_lane == 2'd2)) ? (8'd1 << changing_port) : 8'd0;
    assign changed_3 = (changing_valid && (changing_lane == 2'd3)) ? (8'd1 << changing_port) : 8'd0;
    assign push_fan = push_port;
    assign pop_fan = pop_port;
    assign push_queue = {push_fan, push_lane};
    assign pop_queue = {pop_fan, pop_lane};
    assign push_lane_occupied = push_lane[1] ? (push_lane[0] ? occupied_3 : occupied_2) :
        (push_lane[0] ? occupied_1 : occupied_0);
    assign found_occupied = push_lane_occupied[push_fan];
    assign emptying = (popping || deferred) && was_last && !crossed;
    assign refilling = fetched && !was_last;
    assign head_queue = refilling ? pop_queue : {pushes_port_0, pushes_lane_0};
    assign head = refilling ? successor : pushed_0;

    always @(posedge clock) begin
        predecessor <= tails_data_1;
        if (bypass) popped <= bypassing;
        else if (pop_valid) popped <= heads_data_0;
        if (clear) occupied_0 <= 8'd0;
        else occupied_0 <= (occupied_0 & ~changed_0) | (push_valid ? changed_0 : 8'd0);
        if (clear) occupied_1 <= 8'd0;
        else occupied_1 <= (occupied_1 & ~changed_1) | (push_valid ? changed_1 : 8'd0);
        if (clear) occupied_2 <= 8'd0;
        else occupied_2 <= (occupied_2 & ~changed_2) | (push_valid ? changed_2 : 8'd0);
        if (clear) occupied_3 <= 8'd0;
        else occupied_3 <= (occupied_3 & ~changed_3) | (push_valid ? changed_3 : 8'd0);
        linking <= pushing;
        behind <= push_valid && found_occupied;
        crossed <= push_valid && (pop_valid || popping) && (pop_queue == push_queue);
        heading <= (!append && linking) || (refilling && heading);
        if (bypass) was_last <= 1'b1;
        else if (pop_valid) was_last <= heads_data_0[7:0] == tails_data_0;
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
    input wire arriving_multicast,
    input wire arriving_more,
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
    output wire leaving_multicast,
    output wire leaving_more,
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
    assign leaving_multicast = 1'b0;
    assign leaving_more = 1'b0;
    assign leaving_port = 3'd0;
    assign last_block = leaving_last_word[7:3];

    wire unused = &{1'b0, arriving_blocks[4:1], arriving_multicast, arriving_more, arriving_port};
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

// What follows each block of an input's buffer: in its packet, in its queue, or among the free.
module crosslane_chains (
    input wire clock,
    // Reset.
    input wire stock_clear,
    input wire stock_valid,
    input wire [7:0] stock_block,
    // A free block.
    output wire [7:0] free_block,
    // Takes it.
    input wire take,
    // Frees `given`.
    input wire give,
    // The block given back.
    input wire [7:0] given,
    // `linked` follows `previous` in its packet.
    input wire link,
    // The earlier block.
    input wire [7:0] previous,
    // The later one.
    input wire [7:0] linked,
    // `appended` follows the packet at `predecessor` in its queue.
    input wire append,
    // The earlier packet's first block.
    input wire [7:0] predecessor,
    // The later packet's descriptor.
    input wire [19:0] appended,
    // Looks up what follows `block`.
    input wire look,
    // The block to look up.
    input wire [7:0] block,
    // A cycle later: the next block of its packet.
    output wire [7:0] next_block,
    // A cycle later: for a first block, the descriptor of the next packet.
    output wire [19:0] successor
);
    // `append` needs the link memory.
    wire sharing;
    wire freeing;
    wire [7:0] written;
    wire [7:0] free_list_head;
    wire [3:0] free_list_count;
    wire cellar_0_store;
    wire cellar_0_fetch;
    wire [7:0] cellar_0_top;
    wire [27:0] links_data_0;

    crosslane_free_list free_list (
        .clock(clock),
        .clear(stock_clear),
        .head(free_list_head),
        .take(take || cellar_0_store),
        .give(freeing || cellar_0_fetch),
        .block(!freeing ? cellar_0_top : (stock_valid ? stock_block : given)),
        .count(free_list_count)
    );

    crosslane_cellar cellar_0 (
        .clock(clock),
        .clear(stock_clear),
        .stocked(free_list_count),
        .oldest(free_list_head),
        .may_store(!take && !link && !sharing),
        .store(cellar_0_store),
        .may_fetch(!freeing && !look),
        .fetch(cellar_0_fetch),
        .top(cellar_0_top),
        .link(links_data_0[7:0])
    );

    crosslane_ram_links links (
        .clock(clock),
        .write({sharing, link} | {1'b0, cellar_0_store}),
        .write_address(!link ? (!sharing ? free_list_head : (sharing ? predecessor : previous)) :
            (sharing ? predecessor : previous)),
        .write_data({appended, written}),
        .address_0(!look ? cellar_0_top : block),
        .data_0(links_data_0)
    );

    assign free_block = free_list_head;
    assign next_block = links_data_0[7:0];
    assign successor = links_data_0[27:8];
    assign sharing = append;
    assign freeing = give || stock_valid;
    assign written = !link ? cellar_0_top : linked;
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
    (* no_rw_check *) reg [27:0] entries [0:253];
    always @(posedge clock) if (write[0]) entries[write_address][7:0] <= write_data[7:0];
    always @(posedge clock) if (write[1]) entries[write_address][27:8] <= write_data[27:8];
    reg [27:0] read_0;
    always @(posedge clock) read_0 <= entries[address_0];
    assign data_0 = read_0;
endmodule

// Keeps most free blocks in a stack through their own links, so that the free list can be short.
//
// It uses the link memory in cycles that packets leave free. Those are enough if a block lasts
// eight cycles: two blocks at most come or go in nine, and it moves one in three.
module crosslane_cellar (
    input wire clock,
    // Empties it.
    input wire clear,
    // The blocks in the free list.
    input wire [3:0] stocked,
    // The oldest of them.
    input wire [7:0] oldest,
    // Neither that block nor the link memory's write port is wanted.
    input wire may_store,
    // Take it from the list, and link it to `top`.
    output wire store,
    // No block comes back to the list, and the link memory's read port is not wanted.
    input wire may_fetch,
    // Give `top` to the list, and look up its link.
    output wire fetch,
    // The top of the stack.
    output reg [7:0] top,
    // A cycle after `fetch`: that link.
    input wire [7:0] link
);
    reg low;
    reg high;
    reg looking;
    reg found;
    reg [7:0] below;

    assign store = high && may_store;
    assign fetch = low && may_fetch && (top != 8'd254);

    always @(posedge clock) begin
        if (clear) top <= 8'd254;
        else if (found) top <= below;
        else if (store) top <= oldest;
        low <= !clear && (stocked < 4'd8) && !fetch && !looking;
        high <= !clear && (stocked >= 4'd12);
        looking <= fetch;
        found <= looking;
        below <= link;
    end
endmodule

// Unused blocks of an input's buffer, in a ring. Credits keep it from running dry.
module crosslane_free_list (
    input wire clock,
    // Empties it.
    input wire clear,
    // The block that has been free longest.
    output wire [7:0] head,
    // Takes `head` out.
    input wire take,
    // Puts `block` in.
    input wire give,
    // The block given back.
    input wire [7:0] block,
    // The blocks in it, unless it is full.
    output wire [3:0] count
);
    reg [3:0] front;
    reg [3:0] back;
    wire [7:0] ring_data_0;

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
    input wire [7:0] write_data,
    // The entry to read, for each read port.
    input wire [3:0] address_0,
    // What was read.
    output wire [7:0] data_0
);
    (* no_rw_check *) reg [7:0] entries [0:15];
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
    input wire header_urgent,
    input wire header_malformed,
    input wire [10:0] header_length,
    input wire [7:0] header_last_word,
    input wire [7:0] header_blocks,
    input wire header_has_fecn,
    // At h+2: it has an output.
    input wire routed,
    // At h+2: its output and output lane, valid if the SL has a lane.
    input wire target_valid,
    input wire [2:0] target_port,
    input wire [1:0] target_lane,
    // At h+2: some of its copies have no lane.
    input wire lacking,
    // At h+2: the input holds a VL15 packet.
    input wire mailbox_full,
    // At h+3: the packet is stored.
    output reg stored,
    // At h+3: it is stored for this output, and valid if it joins a data lane's queue.
    output reg admitted_valid,
    output reg [2:0] admitted_port,
    output reg [1:0] admitted_lane,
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
    reg [5:0] free;
    reg [5:0] spent;
    reg [5:0] total;
    reg recording;
    wire [5:0] causes;
    wire [6:0] first_fault_choice;
    wire [6:0] first_fault_following;
    wire [5:0] limits_data_0;
    wire [5:0] received_data_0;

    crosslane_round_robin first_fault (
        .requests(faults),
        .pointer(7'd0),
        .choice(first_fault_choice),
        .following(first_fault_following)
    );

    crosslane_ram_limits limits (
        .clock(clock),
        .write(advertised[16]),
        .write_address(advertised[13:12]),
        .write_data(advertised[5:0]),
        .address_0(input_lane),
        .data_0(limits_data_0)
    );

    crosslane_ram_limits received (
        .clock(clock),
        .write(recording || sweep_active),
        .write_address(sweep_active ? sweep_index[1:0] : header_lane),
        .write_data(total),
        .address_0(input_lane),
        .data_0(received_data_0)
    );

    assign events = {3'd0, {7'd0, first_fault_choice} | ((judging && !header_malformed) ? 14'd12288
        : 14'd0)};
    assign dropped = |causes;
    assign causes = {(!header_urgent && !target_valid), !routed, (header_urgent && mailbox_full),
        (!header_urgent && ({2'd0, free} < header_blocks)), (!header_lane_exists && !header_urgent),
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
        if (sweep_active) total <= 6'd0;
        else total <= spent + header_blocks[5:0];
        recording <= judging && header_lane_exists;
    end

    wire unused = &{1'b0, sweep_index[12:2], sweep_advertise, advertised[11:6], advertised[15:14],
        advertised[31:17], header_length, header_last_word, header_has_fecn, first_fault_following};
endmodule

// A memory with one write port. It does not reset. With a single entry, addresses are ignored.
module crosslane_ram_limits (
    input wire clock,
    // A bit for each field to write.
    input wire write,
    // The entry to write.
    input wire [1:0] write_address,
    // Its new value.
    input wire [5:0] write_data,
    // The entry to read, for each read port.
    input wire [1:0] address_0,
    // What was read.
    output wire [5:0] data_0
);
    reg [5:0] entries [0:3];
    always @(posedge clock) if (write) entries[write_address] <= write_data;
    assign data_0 = entries[address_0];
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
    input wire [2:0] own,
    // Writes the multicast table.
    input wire group_write_halves,
    input wire group_write_group,
    input wire [7:0] group_write_mask,
    // Writes the forwarding table.
    input wire route_write_valid,
    input wire [11:0] route_write_lid,
    input wire [3:0] route_write_entry,
    // Writes the SL-to-lane table.
    input wire lane_write_valid,
    input wire lane_write_early,
    input wire [6:0] lane_write_address,
    input wire [2:0] lane_write_entry,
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
    input wire [2:0] directed_port,
    input wire [1:0] directed_lane,
    // At h+2: the packet has an output.
    output reg routed,
    // At h+2: its output, or that of its first copy.
    output reg [2:0] port,
    // At h+2: it has an output lane.
    output wire has_lane,
    // At h+2: its output lane.
    output wire [1:0] lane,
    // At h+2: some of its copies have none.
    output reg lacking,
    // From h+2: where its copies go.
    output reg fanout_multicast,
    output reg fanout_more,
    output reg [7:0] fanout_outputs,
    output reg [3:0] fanout_sl,
    // The output of a later copy.
    input wire [2:0] copy_port,
    // Its service level.
    input wire [3:0] copy_sl,
    // Its lane.
    output wire [1:0] copy_lane
);
    reg in_table;
    reg permissive;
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
    assign copy_lane = 2'd0;

    always @(posedge clock) begin
        if (permissive && urgent && directed_valid) routed <= 1'b1;
        else routed <= in_table && routes_data_0[0];
        if (permissive && urgent && directed_valid) port <= directed_port;
        else port <= routes_data_0[3:1];
        lacking <= 1'b0;
        if (start) fanout_multicast <= 1'b0;
        if (start) fanout_more <= 1'b0;
        if (start) fanout_outputs <= 8'd0;
        if (start) fanout_sl <= sl;
        in_table <= dlid < 16'd4096;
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
    // At h: its service level.
    output wire [3:0] early_sl,
    // At h+1: a packet starts.
    output reg start,
    // At h+1: a packet starts too soon after the one before, and is not read.
    output reg too_soon,
    // At h+1: the lane that it came on.
    output wire [1:0] lane,
    // At h+1: its service level.
    output wire [3:0] sl,
    // At h+1: it is on VL15, and the switch has that lane.
    output wire urgent,
    // From h+2 until the next packet's.
    output reg [1:0] header_lane,
    output reg header_lane_exists,
    output reg header_urgent,
    output reg header_malformed,
    output reg [10:0] header_length,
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
    assign early_sl = on_pins[15:12];
    assign lane = lrh[5:4];
    assign sl = lrh[15:12];
    assign urgent = lrh[7:4] == 4'd15;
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
        if (start) header_urgent <= urgent;
        if (start) header_malformed <= (|lrh[3:0]) || (length < {6'd0, least}) || (length > 11'd287)
            || (urgent && ((next_header != 2'd2) || (length > 11'd95)));
        if (start) header_length <= length;
        if (start) header_last_word <= last_unit[8:1];
        if (start) header_blocks <= {1'b0, length[10:4]} + 8'd1;
        if (start) header_has_fecn <= next_header[1];
        if (!ready) rest <= 3'd0;
        else if (|rest) rest <= rest - 3'd1;
        else if (starting) rest <= 3'd7;
    end

    wire unused = &{1'b0, on_pins[11:0], lrh[11:10], lrh[31:16], lrh[39:35], last_unit[0],
        last_unit[10:9]};
endmodule

// The registers that set FECN marking.
//
// Each output of this block is timed so that a write reaches packets and rounds together.
module crosslane_marking_registers (
    input wire clock,
    // Reset.
    input wire clear,
    // The management access.
    input wire [16:0] access_register,
    input wire [23:0] access_address,
    input wire access_has_port,
    input wire [2:0] access_port,
    input wire [31:0] access_data,
    input wire access_writes,
    input wire access_write,
    input wire access_counting,
    // What it reads here.
    output wire [15:0] value,
    // The fewest blocks that a packet needs to be marked.
    output reg [7:0] packet_size,
    // The backlog to exceed, plus one largest packet.
    output reg [11:0] level,
    // Eligible packets between two marks.
    output reg [15:0] rate,
    // For each output: it marks even as a victim.
    output reg victims_0,
    output reg victims_1,
    output reg victims_2,
    output reg victims_3,
    output reg victims_4,
    output reg victims_5,
    output reg victims_6,
    output reg victims_7
);
    reg [3:0] threshold;
    reg [15:0] marking_rate;
    wire [16:0] writes;
    wire write_late;
    wire [3:0] late_threshold_late;
    wire victim_values_0;
    wire victim_values_1;
    wire victim_values_2;
    wire victim_values_3;
    wire victim_values_4;
    wire victim_values_5;
    wire victim_values_6;
    wire victim_values_7;
    wire victim_read;

    crosslane_delay_write write (
        .clock(clock),
        .early(access_write),
        .late(write_late)
    );

    crosslane_delay_late_threshold late_threshold (
        .clock(clock),
        .early(threshold),
        .late(late_threshold_late)
    );

    crosslane_port_register_victim victim (
        .clock(clock),
        .clear(clear),
        .access_register(access_register),
        .access_address(access_address),
        .access_has_port(access_has_port),
        .access_port(access_port),
        .access_data(access_data),
        .access_writes(access_writes),
        .access_write(access_write),
        .access_counting(access_counting),
        .apply(write_late),
        .values_0(victim_values_0),
        .values_1(victim_values_1),
        .values_2(victim_values_2),
        .values_3(victim_values_3),
        .values_4(victim_values_4),
        .values_5(victim_values_5),
        .values_6(victim_values_6),
        .values_7(victim_values_7),
        .read(victim_read)
    );

    assign value = {12'd0, access_register[4] ? threshold : 4'd0} | (access_register[5] ?
        marking_rate : 16'd0) | {8'd0, access_register[6] ? packet_size : 8'd0} | {15'd0,
        victim_read};
    assign writes = write_late ? access_register : 17'd0;

    always @(posedge clock) begin
        if (clear) packet_size <= 8'd0;
        else if (writes[6]) packet_size <= access_data[7:0];
        if (late_threshold_late[3]) begin
            if (late_threshold_late[2]) begin
                if (late_threshold_late[1]) begin
                    if (late_threshold_late[0]) level <= 12'd21;
                    else level <= 12'd25;
                end
                else if (late_threshold_late[0]) level <= 12'd29;
                else level <= 12'd33;
            end
            else if (late_threshold_late[1]) begin
                if (late_threshold_late[0]) level <= 12'd37;
                else level <= 12'd41;
            end
            else if (late_threshold_late[0]) level <= 12'd45;
            else level <= 12'd49;
        end
        else if (late_threshold_late[2]) begin
            if (late_threshold_late[1]) begin
                if (late_threshold_late[0]) level <= 12'd52;
                else level <= 12'd56;
            end
            else if (late_threshold_late[0]) level <= 12'd60;
            else level <= 12'd64;
        end
        else if (late_threshold_late[1]) begin
            if (late_threshold_late[0]) level <= 12'd68;
            else level <= 12'd72;
        end
        else if (late_threshold_late[0]) level <= 12'd76;
        else level <= 12'd4095;
        rate <= marking_rate;
        victims_0 <= victim_values_0;
        victims_1 <= victim_values_1;
        victims_2 <= victim_values_2;
        victims_3 <= victim_values_3;
        victims_4 <= victim_values_4;
        victims_5 <= victim_values_5;
        victims_6 <= victim_values_6;
        victims_7 <= victim_values_7;
        if (clear) threshold <= 4'd0;
        else if (writes[4]) threshold <= access_data[3:0];
        if (clear) marking_rate <= 16'd0;
        else if (writes[5]) marking_rate <= access_data[15:0];
    end

    wire unused = &{1'b0, writes[3:0], writes[16:7]};
endmodule

// A register that each port has one of.
module crosslane_port_register_victim (
    input wire clock,
    // Reset.
    input wire clear,
    // The management access.
    input wire [16:0] access_register,
    input wire [23:0] access_address,
    input wire access_has_port,
    input wire [2:0] access_port,
    input wire [31:0] access_data,
    input wire access_writes,
    input wire access_write,
    input wire access_counting,
    // It is a write, and its time has come.
    input wire apply,
    // Each port's value.
    output reg values_0,
    output reg values_1,
    output reg values_2,
    output reg values_3,
    output reg values_4,
    output reg values_5,
    output reg values_6,
    output reg values_7,
    // What the access reads here, a cycle later.
    output reg read
);
    wire addressed;

    assign addressed = access_has_port && access_register[9];

    always @(posedge clock) begin
        if (clear) values_0 <= 1'b0;
        else if (apply && addressed && (access_port == 3'd0)) values_0 <= access_data[0];
        if (clear) values_1 <= 1'b0;
        else if (apply && addressed && (access_port == 3'd1)) values_1 <= access_data[0];
        if (clear) values_2 <= 1'b0;
        else if (apply && addressed && (access_port == 3'd2)) values_2 <= access_data[0];
        if (clear) values_3 <= 1'b0;
        else if (apply && addressed && (access_port == 3'd3)) values_3 <= access_data[0];
        if (clear) values_4 <= 1'b0;
        else if (apply && addressed && (access_port == 3'd4)) values_4 <= access_data[0];
        if (clear) values_5 <= 1'b0;
        else if (apply && addressed && (access_port == 3'd5)) values_5 <= access_data[0];
        if (clear) values_6 <= 1'b0;
        else if (apply && addressed && (access_port == 3'd6)) values_6 <= access_data[0];
        if (clear) values_7 <= 1'b0;
        else if (apply && addressed && (access_port == 3'd7)) values_7 <= access_data[0];
        if (addressed) begin
            if (access_port[2]) begin
                if (access_port[1]) begin
                    if (access_port[0]) read <= values_7;
                    else read <= values_6;
                end
                else if (access_port[0]) read <= values_5;
                else read <= values_4;
            end
            else if (access_port[1]) begin
                if (access_port[0]) read <= values_3;
                else read <= values_2;
            end
            else if (access_port[0]) read <= values_1;
            else read <= values_0;
        end
        else read <= 1'b0;
    end

    wire unused = &{1'b0, access_register[8:0], access_register[16:10], access_address,
        access_data[31:1], access_writes, access_write, access_counting};
endmodule

// A value some cycles later, or at once.
module crosslane_delay_late_threshold (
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

// A value some cycles later, or at once.
module crosslane_delay_write (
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
    input wire [16:0] events_flags_4,
    input wire [10:0] events_received_4,
    input wire [10:0] events_sent_4,
    input wire [16:0] events_flags_5,
    input wire [10:0] events_received_5,
    input wire [10:0] events_sent_5,
    input wire [16:0] events_flags_6,
    input wire [10:0] events_received_6,
    input wire [10:0] events_sent_6,
    input wire [16:0] events_flags_7,
    input wire [10:0] events_received_7,
    input wire [10:0] events_sent_7,
    // The management access.
    input wire [16:0] access_register,
    input wire [23:0] access_address,
    input wire access_has_port,
    input wire [2:0] access_port,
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
        .bank(3'd0),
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
        .events_flags_4(events_flags_4),
        .events_received_4(events_received_4),
        .events_sent_4(events_sent_4),
        .events_flags_5(events_flags_5),
        .events_received_5(events_received_5),
        .events_sent_5(events_sent_5),
        .events_flags_6(events_flags_6),
        .events_received_6(events_received_6),
        .events_sent_6(events_sent_6),
        .events_flags_7(events_flags_7),
        .events_received_7(events_received_7),
        .events_sent_7(events_sent_7),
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
    input wire [2:0] bank,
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
    input wire [16:0] events_flags_4,
    input wire [10:0] events_received_4,
    input wire [10:0] events_sent_4,
    input wire [16:0] events_flags_5,
    input wire [10:0] events_received_5,
    input wire [10:0] events_sent_5,
    input wire [16:0] events_flags_6,
    input wire [10:0] events_received_6,
    input wire [10:0] events_sent_6,
    input wire [16:0] events_flags_7,
    input wire [10:0] events_received_7,
    input wire [10:0] events_sent_7,
    // The management access.
    input wire [16:0] access_register,
    input wire [23:0] access_address,
    input wire access_has_port,
    input wire [2:0] access_port,
    input wire [31:0] access_data,
    input wire access_writes,
    input wire access_write,
    input wire access_counting,
    // What it reads here: for one cycle, three after it meets its port's turn.
    output reg [31:0] value
);
    reg [2:0] turn;
    // The turn that has come when the addressed port's counts are about to be complete.
    wire [2:0] awaited;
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
    reg addressed_9;
    reg addressed_10;
    reg addressed_11;
    reg addressed_12;
    reg addressed_13;
    reg addressed_14;
    reg addressed_15;
    reg addressed_16;
    reg addressed_17;
    reg addressed_18;
    reg addressed_19;
    reg addressed_20;
    reg addressed_21;
    reg addressed_22;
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
    wire [8:0] collectors_13_collected;
    wire collectors_14_collected;
    wire [8:0] collectors_15_collected;
    wire [1:0] collectors_16_collected;
    wire [15:0] rings_0_seen;
    wire [15:0] rings_1_seen;
    wire [15:0] rings_2_seen;
    wire [15:0] rings_3_seen;
    wire [15:0] rings_4_seen;
    wire [15:0] rings_5_seen;
    wire [15:0] rings_6_seen;
    wire [15:0] rings_7_seen;
    wire [15:0] rings_8_seen;
    wire [15:0] rings_9_seen;
    wire [15:0] rings_10_seen;
    wire [15:0] rings_11_seen;
    wire [31:0] rings_12_seen;
    wire [31:0] rings_13_seen;
    wire [31:0] rings_14_seen;
    wire [31:0] rings_15_seen;
    wire [31:0] rings_16_seen;
    wire [15:0] rings_17_seen;
    wire [15:0] rings_18_seen;
    wire [15:0] rings_19_seen;
    wire [15:0] rings_20_seen;
    wire [15:0] rings_21_seen;
    wire [3:0] rings_22_seen;

    crosslane_collector collectors_0 (
        .clock(clock),
        .clear(clear),
        .turn(turn),
        .happened_0(events_flags_0[0]),
        .happened_1(events_flags_1[0]),
        .happened_2(events_flags_2[0]),
        .happened_3(events_flags_3[0]),
        .happened_4(events_flags_4[0]),
        .happened_5(events_flags_5[0]),
        .happened_6(events_flags_6[0]),
        .happened_7(events_flags_7[0]),
        .amounts_0(3'd1),
        .amounts_1(3'd1),
        .amounts_2(3'd1),
        .amounts_3(3'd1),
        .amounts_4(3'd1),
        .amounts_5(3'd1),
        .amounts_6(3'd1),
        .amounts_7(3'd1),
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
        .happened_4(events_flags_4[1]),
        .happened_5(events_flags_5[1]),
        .happened_6(events_flags_6[1]),
        .happened_7(events_flags_7[1]),
        .amounts_0(1'b1),
        .amounts_1(1'b1),
        .amounts_2(1'b1),
        .amounts_3(1'b1),
        .amounts_4(1'b1),
        .amounts_5(1'b1),
        .amounts_6(1'b1),
        .amounts_7(1'b1),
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
        .happened_4(events_flags_4[2]),
        .happened_5(events_flags_5[2]),
        .happened_6(events_flags_6[2]),
        .happened_7(events_flags_7[2]),
        .amounts_0(1'b1),
        .amounts_1(1'b1),
        .amounts_2(1'b1),
        .amounts_3(1'b1),
        .amounts_4(1'b1),
        .amounts_5(1'b1),
        .amounts_6(1'b1),
        .amounts_7(1'b1),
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
        .happened_4(events_flags_4[3]),
        .happened_5(events_flags_5[3]),
        .happened_6(events_flags_6[3]),
        .happened_7(events_flags_7[3]),
        .amounts_0(1'b1),
        .amounts_1(1'b1),
        .amounts_2(1'b1),
        .amounts_3(1'b1),
        .amounts_4(1'b1),
        .amounts_5(1'b1),
        .amounts_6(1'b1),
        .amounts_7(1'b1),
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
        .happened_4(events_flags_4[4]),
        .happened_5(events_flags_5[4]),
        .happened_6(events_flags_6[4]),
        .happened_7(events_flags_7[4]),
        .amounts_0(1'b1),
        .amounts_1(1'b1),
        .amounts_2(1'b1),
        .amounts_3(1'b1),
        .amounts_4(1'b1),
        .amounts_5(1'b1),
        .amounts_6(1'b1),
        .amounts_7(1'b1),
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
        .happened_4(events_flags_4[5]),
        .happened_5(events_flags_5[5]),
        .happened_6(events_flags_6[5]),
        .happened_7(events_flags_7[5]),
        .amounts_0(1'b1),
        .amounts_1(1'b1),
        .amounts_2(1'b1),
        .amounts_3(1'b1),
        .amounts_4(1'b1),
        .amounts_5(1'b1),
        .amounts_6(1'b1),
        .amounts_7(1'b1),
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
        .happened_4(events_flags_4[6]),
        .happened_5(events_flags_5[6]),
        .happened_6(events_flags_6[6]),
        .happened_7(events_flags_7[6]),
        .amounts_0(1'b1),
        .amounts_1(1'b1),
        .amounts_2(1'b1),
        .amounts_3(1'b1),
        .amounts_4(1'b1),
        .amounts_5(1'b1),
        .amounts_6(1'b1),
        .amounts_7(1'b1),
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
        .happened_4(events_flags_4[7]),
        .happened_5(events_flags_5[7]),
        .happened_6(events_flags_6[7]),
        .happened_7(events_flags_7[7]),
        .amounts_0(2'd1),
        .amounts_1(2'd1),
        .amounts_2(2'd1),
        .amounts_3(2'd1),
        .amounts_4(2'd1),
        .amounts_5(2'd1),
        .amounts_6(2'd1),
        .amounts_7(2'd1),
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
        .happened_4(events_flags_4[8]),
        .happened_5(events_flags_5[8]),
        .happened_6(events_flags_6[8]),
        .happened_7(events_flags_7[8]),
        .amounts_0(2'd1),
        .amounts_1(2'd1),
        .amounts_2(2'd1),
        .amounts_3(2'd1),
        .amounts_4(2'd1),
        .amounts_5(2'd1),
        .amounts_6(2'd1),
        .amounts_7(2'd1),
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
        .happened_4(events_flags_4[9]),
        .happened_5(events_flags_5[9]),
        .happened_6(events_flags_6[9]),
        .happened_7(events_flags_7[9]),
        .amounts_0(1'b1),
        .amounts_1(1'b1),
        .amounts_2(1'b1),
        .amounts_3(1'b1),
        .amounts_4(1'b1),
        .amounts_5(1'b1),
        .amounts_6(1'b1),
        .amounts_7(1'b1),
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
        .happened_4(events_flags_4[10]),
        .happened_5(events_flags_5[10]),
        .happened_6(events_flags_6[10]),
        .happened_7(events_flags_7[10]),
        .amounts_0(1'b1),
        .amounts_1(1'b1),
        .amounts_2(1'b1),
        .amounts_3(1'b1),
        .amounts_4(1'b1),
        .amounts_5(1'b1),
        .amounts_6(1'b1),
        .amounts_7(1'b1),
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
        .happened_4(events_flags_4[11]),
        .happened_5(events_flags_5[11]),
        .happened_6(events_flags_6[11]),
        .happened_7(events_flags_7[11]),
        .amounts_0(1'b1),
        .amounts_1(1'b1),
        .amounts_2(1'b1),
        .amounts_3(1'b1),
        .amounts_4(1'b1),
        .amounts_5(1'b1),
        .amounts_6(1'b1),
        .amounts_7(1'b1),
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
        .happened_4(events_flags_4[12]),
        .happened_5(events_flags_5[12]),
        .happened_6(events_flags_6[12]),
        .happened_7(events_flags_7[12]),
        .amounts_0(1'b1),
        .amounts_1(1'b1),
        .amounts_2(1'b1),
        .amounts_3(1'b1),
        .amounts_4(1'b1),
        .amounts_5(1'b1),
        .amounts_6(1'b1),
        .amounts_7(1'b1),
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
        .happened_4(events_flags_4[13]),
        .happened_5(events_flags_5[13]),
        .happened_6(events_flags_6[13]),
        .happened_7(events_flags_7[13]),
        .amounts_0(events_received_0[8:0]),
        .amounts_1(events_received_1[8:0]),
        .amounts_2(events_received_2[8:0]),
        .amounts_3(events_received_3[8:0]),
        .amounts_4(events_received_4[8:0]),
        .amounts_5(events_received_5[8:0]),
        .amounts_6(events_received_6[8:0]),
        .amounts_7(events_received_7[8:0]),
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
        .happened_4(events_flags_4[14]),
        .happened_5(events_flags_5[14]),
        .happened_6(events_flags_6[14]),
        .happened_7(events_flags_7[14]),
        .amounts_0(1'b1),
        .amounts_1(1'b1),
        .amounts_2(1'b1),
        .amounts_3(1'b1),
        .amounts_4(1'b1),
        .amounts_5(1'b1),
        .amounts_6(1'b1),
        .amounts_7(1'b1),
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
        .happened_4(events_flags_4[15]),
        .happened_5(events_flags_5[15]),
        .happened_6(events_flags_6[15]),
        .happened_7(events_flags_7[15]),
        .amounts_0(events_sent_0[8:0]),
        .amounts_1(events_sent_1[8:0]),
        .amounts_2(events_sent_2[8:0]),
        .amounts_3(events_sent_3[8:0]),
        .amounts_4(events_sent_4[8:0]),
        .amounts_5(events_sent_5[8:0]),
        .amounts_6(events_sent_6[8:0]),
        .amounts_7(events_sent_7[8:0]),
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
        .happened_4(events_flags_4[16]),
        .happened_5(events_flags_5[16]),
        .happened_6(events_flags_6[16]),
        .happened_7(events_flags_7[16]),
        .amounts_0(2'd1),
        .amounts_1(2'd1),
        .amounts_2(2'd1),
        .amounts_3(2'd1),
        .amounts_4(2'd1),
        .amounts_5(2'd1),
        .amounts_6(2'd1),
        .amounts_7(2'd1),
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
        .amount(collectors_4_collected),
        .look(looking && addressed_4),
        .clear(clear || (looking && addressed_4 && access_writes)),
        .seen(rings_4_seen)
    );

    crosslane_ring_rings rings_5 (
        .clock(clock),
        .amount(collectors_5_collected),
        .look(looking && addressed_5),
        .clear(clear || (looking && addressed_5 && access_writes)),
        .seen(rings_5_seen)
    );

    crosslane_ring_rings rings_6 (
        .clock(clock),
        .amount(collectors_6_collected),
        .look(looking && addressed_6),
        .clear(clear || (looking && addressed_6 && access_writes)),
        .seen(rings_6_seen)
    );

    crosslane_ring_rings_2 rings_7 (
        .clock(clock),
        .amount(collectors_7_collected),
        .look(looking && addressed_7),
        .clear(clear || (looking && addressed_7 && access_writes)),
        .seen(rings_7_seen)
    );

    crosslane_ring_rings_2 rings_8 (
        .clock(clock),
        .amount(collectors_8_collected),
        .look(looking && addressed_8),
        .clear(clear || (looking && addressed_8 && access_writes)),
        .seen(rings_8_seen)
    );

    crosslane_ring_rings rings_9 (
        .clock(clock),
        .amount(collectors_9_collected),
        .look(looking && addressed_9),
        .clear(clear || (looking && addressed_9 && access_writes)),
        .seen(rings_9_seen)
    );

    crosslane_ring_rings rings_10 (
        .clock(clock),
        .amount(collectors_10_collected),
        .look(looking && addressed_10),
        .clear(clear || (looking && addressed_10 && access_writes)),
        .seen(rings_10_seen)
    );

    crosslane_ring_rings rings_11 (
        .clock(clock),
        .amount(collectors_11_collected),
        .look(looking && addressed_11),
        .clear(clear || (looking && addressed_11 && access_writes)),
        .seen(rings_11_seen)
    );

    crosslane_ring_rings_3 rings_12 (
        .clock(clock),
        .amount(collectors_15_collected),
        .look(looking && addressed_12),
        .clear(clear || (looking && addressed_12 && access_writes)),
        .seen(rings_12_seen)
    );

    crosslane_ring_rings_3 rings_13 (
        .clock(clock),
        .amount(collectors_13_collected),
        .look(looking && addressed_13),
        .clear(clear || (looking && addressed_13 && access_writes)),
        .seen(rings_13_seen)
    );

    crosslane_ring_rings_4 rings_14 (
        .clock(clock),
        .amount(collectors_14_collected),
        .look(looking && addressed_14),
        .clear(clear || (looking && addressed_14 && access_writes)),
        .seen(rings_14_seen)
    );

    crosslane_ring_rings_4 rings_15 (
        .clock(clock),
        .amount(collectors_12_collected),
        .look(looking && addressed_15),
        .clear(clear || (looking && addressed_15 && access_writes)),
        .seen(rings_15_seen)
    );

    crosslane_ring_rings_5 rings_16 (
        .clock(clock),
        .amount(collectors_16_collected),
        .look(looking && addressed_16),
        .clear(clear || (looking && addressed_16 && access_writes)),
        .seen(rings_16_seen)
    );

    crosslane_ring_rings_6 rings_17 (
        .clock(clock),
        .amount({1'b0, collectors_0_collected} + {3'd0, collectors_1_collected} + {3'd0,
            collectors_2_collected} + {3'd0, collectors_3_collected} + {2'd0,
            collectors_7_collected}),
        .look(looking && addressed_17),
        .clear(clear || (looking && addressed_17 && access_writes)),
        .seen(rings_17_seen)
    );

    crosslane_ring_rings_2 rings_18 (
        .clock(clock),
        .amount(collectors_8_collected),
        .look(looking && addressed_18),
        .clear(clear || (looking && addressed_18 && access_writes)),
        .seen(rings_18_seen)
    );

    crosslane_ring_rings_2 rings_19 (
        .clock(clock),
        .amount({1'b0, collectors_5_collected} + {1'b0, collectors_6_collected}),
        .look(looking && addressed_19),
        .clear(clear || (looking && addressed_19 && access_writes)),
        .seen(rings_19_seen)
    );

    crosslane_ring_rings_2 rings_20 (
        .clock(clock),
        .amount({1'b0, collectors_9_collected} + {1'b0, collectors_10_collected} + {1'b0,
            collectors_11_collected}),
        .look(looking && addressed_20),
        .clear(clear || (looking && addressed_20 && access_writes)),
        .seen(rings_20_seen)
    );

    crosslane_ring_rings rings_21 (
        .clock(clock),
        .amount(collectors_4_collected),
        .look(looking && addressed_21),
        .clear(clear || (looking && addressed_21 && access_writes)),
        .seen(rings_21_seen)
    );

    crosslane_ring_rings_7 rings_22 (
        .clock(clock),
        .amount(collectors_3_collected),
        .look(looking && addressed_22),
        .clear(clear || (looking && addressed_22 && access_writes)),
        .seen(rings_22_seen)
    );

    assign awaited = access_port + 3'd3;
    assign index = access_address[5:2];
    assign read = {16'd0, rings_0_seen | rings_1_seen | rings_2_seen | rings_3_seen | rings_4_seen |
        rings_5_seen | rings_6_seen | rings_7_seen | rings_8_seen | rings_9_seen | rings_10_seen |
        rings_11_seen} | rings_12_seen | rings_13_seen | rings_14_seen | rings_15_seen |
        rings_16_seen | {16'd0, rings_17_seen} | {16'd0, rings_18_seen} | {16'd0, rings_19_seen} |
        {16'd0, rings_20_seen} | {16'd0, rings_21_seen} | {28'd0, rings_22_seen};

    always @(posedge clock) begin
        value <= read;
        if (ready) turn <= turn + 3'd1;
        else turn <= 3'd5;
        addressed_0 <= access_register[13] && (index == 4'd0);
        addressed_1 <= access_register[13] && (index == 4'd1);
        addressed_2 <= access_register[13] && (index == 4'd2);
        addressed_3 <= access_register[13] && (index == 4'd3);
        addressed_4 <= access_register[13] && (index == 4'd4);
        addressed_5 <= access_register[13] && (index == 4'd5);
        addressed_6 <= access_register[13] && (index == 4'd6);
        addressed_7 <= access_register[13] && (index == 4'd7);
        addressed_8 <= access_register[13] && (index == 4'd8);
        addressed_9 <= access_register[13] && (index == 4'd9);
        addressed_10 <= access_register[13] && (index == 4'd10);
        addressed_11 <= access_register[13] && (index == 4'd11);
        addressed_12 <= access_register[14] && (index == 4'd0);
        addressed_13 <= access_register[14] && (index == 4'd1);
        addressed_14 <= access_register[14] && (index == 4'd2);
        addressed_15 <= access_register[14] && (index == 4'd3);
        addressed_16 <= access_register[14] && (index == 4'd4);
        addressed_17 <= access_register[14] && (index == 4'd5);
        addressed_18 <= access_register[14] && (index == 4'd6);
        addressed_19 <= access_register[14] && (index == 4'd7);
        addressed_20 <= access_register[14] && (index == 4'd8);
        addressed_21 <= access_register[14] && (index == 4'd9);
        addressed_22 <= access_register[14] && (index == 4'd10);
        looking <= access_counting && access_has_port && (3'd0 == bank) && (turn == awaited);
    end

    wire unused = &{1'b0, events_received_0[10:9], events_sent_0[10:9], events_received_1[10:9],
        events_sent_1[10:9], events_received_2[10:9], events_sent_2[10:9], events_received_3[10:9],
        events_sent_3[10:9], events_received_4[10:9], events_sent_4[10:9], events_received_5[10:9],
        events_sent_5[10:9], events_received_6[10:9], events_sent_6[10:9], events_received_7[10:9],
        events_sent_7[10:9], access_register[12:0], access_register[16:15], access_address[1:0],
        access_address[23:6], access_data, access_write};
endmodule

// One counter of each of several ports, going round past one adder. A count stops when full.
//
// Filling, clearing and reading each have a register to themselves, whose set or reset does the
// work without a gate for each bit.
module crosslane_ring_rings_7 (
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
    reg [3:0] counts_4;
    reg [3:0] counts_5;
    reg [3:0] counts_6;
    reg [3:0] counts_7;
    wire [3:0] oldest;

    assign sum = {1'b0, oldest} + {4'd0, added};
    assign oldest = counts_7;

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
        counts_4 <= counts_3;
        counts_5 <= counts_4;
        counts_6 <= counts_5;
        counts_7 <= counts_6;
    end
endmodule

// One counter of each of several ports, going round past one adder. A count stops when full.
//
// Filling, clearing and reading each have a register to themselves, whose set or reset does the
// work without a gate for each bit.
module crosslane_ring_rings_6 (
    input wire clock,
    // What to add to a port's count.
    input wire [3:0] amount,
    // Three cycles later: read that count.
    input wire look,
    // Three cycles later: set it to 0.
    input wire clear,
    // A cycle after `look`: the count. It is 0 at other times.
    output reg [15:0] seen
);
    reg [3:0] added;
    wire [16:0] sum;
    reg overflow;
    reg [15:0] counts_0;
    reg [15:0] counts_1;
    reg [15:0] counts_2;
    reg [15:0] counts_3;
    reg [15:0] counts_4;
    reg [15:0] counts_5;
    reg [15:0] counts_6;
    reg [15:0] counts_7;
    wire [15:0] oldest;

    assign sum = {1'b0, oldest} + {13'd0, added};
    assign oldest = counts_7;

    always @(posedge clock) begin
        if (look) seen <= counts_1;
        else seen <= 16'd0;
        added <= amount;
        overflow <= sum[16];
        counts_0 <= sum[15:0];
        if (overflow) counts_1 <= 16'd65535;
        else counts_1 <= counts_0;
        if (!clear) counts_2 <= counts_1;
        else counts_2 <= 16'd0;
        counts_3 <= counts_2;
        counts_4 <= counts_3;
        counts_5 <= counts_4;
        counts_6 <= counts_5;
        counts_7 <= counts_6;
    end
endmodule

// One counter of each of several ports, going round past one adder. A count stops when full.
//
// Filling, clearing and reading each have a register to themselves, whose set or reset does the
// work without a gate for each bit.
module crosslane_ring_rings_5 (
    input wire clock,
    // What to add to a port's count.
    input wire [1:0] amount,
    // Three cycles later: read that count.
    input wire look,
    // Three cycles later: set it to 0.
    input wire clear,
    // A cycle after `look`: the count. It is 0 at other times.
    output reg [31:0] seen
);
    reg [1:0] added;
    wire [32:0] sum;
    reg overflow;
    reg [31:0] counts_0;
    reg [31:0] counts_1;
    reg [31:0] counts_2;
    reg [31:0] counts_3;
    reg [31:0] counts_4;
    reg [31:0] counts_5;
    reg [31:0] counts_6;
    reg [31:0] counts_7;
    wire [31:0] oldest;

    assign sum = {1'b0, oldest} + {31'd0, added};
    assign oldest = counts_7;

    always @(posedge clock) begin
        if (look) seen <= counts_1;
        else seen <= 32'd0;
        added <= amount;
        overflow <= sum[32];
        counts_0 <= sum[31:0];
        if (overflow) counts_1 <= 32'hffffffff;
        else counts_1 <= counts_0;
        if (!clear) counts_2 <= counts_1;
        else counts_2 <= 32'd0;
        counts_3 <= counts_2;
        counts_4 <= counts_3;
        counts_5 <= counts_4;
        counts_6 <= counts_5;
        counts_7 <= counts_6;
    end
endmodule

// One counter of each of several ports, going round past one adder. A count stops when full.
//
// Filling, clearing and reading each have a register to themselves, whose set or reset does the
// work without a gate for each bit.
module crosslane_ring_rings_4 (
    input wire clock,
    // What to add to a port's count.
    input wire amount,
    // Three cycles later: read that count.
    input wire look,
    // Three cycles later: set it to 0.
    input wire clear,
    // A cycle after `look`: the count. It is 0 at other times.
    output reg [31:0] seen
);
    reg added;
    wire [32:0] sum;
    reg overflow;
    reg [31:0] counts_0;
    reg [31:0] counts_1;
    reg [31:0] counts_2;
    reg [31:0] counts_3;
    reg [31:0] counts_4;
    reg [31:0] counts_5;
    reg [31:0] counts_6;
    reg [31:0] counts_7;
    wire [31:0] oldest;

    assign sum = {1'b0, oldest} + {32'd0, added};
    assign oldest = counts_7;

    always @(posedge clock) begin
        if (look) seen <= counts_1;
        else seen <= 32'd0;
        added <= amount;
        overflow <= sum[32];
        counts_0 <= sum[31:0];
        if (overflow) counts_1 <= 32'hffffffff;
        else counts_1 <= counts_0;
        if (!clear) counts_2 <= counts_1;
        else counts_2 <= 32'd0;
        counts_3 <= counts_2;
        counts_4 <= counts_3;
        counts_5 <= counts_4;
        counts_6 <= counts_5;
        counts_7 <= counts_6;
    end
endmodule

// One counter of each of several ports, going round past one adder. A count stops when full.
//
// Filling, clearing and reading each have a register to themselves, whose set or reset does the
// work without a gate for each bit.
module crosslane_ring_rings_3 (
    input wire clock,
    // What to add to a port's count.
    input wire [8:0] amount,
    // Three cycles later: read that count.
    input wire look,
    // Three cycles later: set it to 0.
    input wire clear,
    // A cycle after `look`: the count. It is 0 at other times.
    output reg [31:0] seen
);
    reg [8:0] added;
    wire [32:0] sum;
    reg overflow;
    reg [31:0] counts_0;
    reg [31:0] counts_1;
    reg [31:0] counts_2;
    reg [31:0] counts_3;
    reg [31:0] counts_4;
    reg [31:0] counts_5;
    reg [31:0] counts_6;
    reg [31:0] counts_7;
    wire [31:0] oldest;

    assign sum = {1'b0, oldest} + {24'd0, added};
    assign oldest = counts_7;

    always @(posedge clock) begin
        if (look) seen <= counts_1;
        else seen <= 32'd0;
        added <= amount;
        overflow <= sum[32];
        counts_0 <= sum[31:0];
        if (overflow) counts_1 <= 32'hffffffff;
        else counts_1 <= counts_0;
        if (!clear) counts_2 <= counts_1;
        else counts_2 <= 32'd0;
        counts_3 <= counts_2;
        counts_4 <= counts_3;
        counts_5 <= counts_4;
        counts_6 <= counts_5;
        counts_7 <= counts_6;
    end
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
    output reg [15:0] seen
);
    reg [1:0] added;
    wire [16:0] sum;
    reg overflow;
    reg [15:0] counts_0;
    reg [15:0] counts_1;
    reg [15:0] counts_2;
    reg [15:0] counts_3;
    reg [15:0] counts_4;
    reg [15:0] counts_5;
    reg [15:0] counts_6;
    reg [15:0] counts_7;
    wire [15:0] oldest;

    assign sum = {1'b0, oldest} + {15'd0, added};
    assign oldest = counts_7;

    always @(posedge clock) begin
        if (look) seen <= counts_1;
        else seen <= 16'd0;
        added <= amount;
        overflow <= sum[16];
        counts_0 <= sum[15:0];
        if (overflow) counts_1 <= 16'd65535;
        else counts_1 <= counts_0;
        if (!clear) counts_2 <= counts_1;
        else counts_2 <= 16'd0;
        counts_3 <= counts_2;
        counts_4 <= counts_3;
        counts_5 <= counts_4;
        counts_6 <= counts_5;
        counts_7 <= counts_6;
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
    output reg [15:0] seen
);
    reg added;
    wire [16:0] sum;
    reg overflow;
    reg [15:0] counts_0;
    reg [15:0] counts_1;
    reg [15:0] counts_2;
    reg [15:0] counts_3;
    reg [15:0] counts_4;
    reg [15:0] counts_5;
    reg [15:0] counts_6;
    reg [15:0] counts_7;
    wire [15:0] oldest;

    assign sum = {1'b0, oldest} + {16'd0, added};
    assign oldest = counts_7;

    always @(posedge clock) begin
        if (look) seen <= counts_1;
        else seen <= 16'd0;
        added <= amount;
        overflow <= sum[16];
        counts_0 <= sum[15:0];
        if (overflow) counts_1 <= 16'd65535;
        else counts_1 <= counts_0;
        if (!clear) counts_2 <= counts_1;
        else counts_2 <= 16'd0;
        counts_3 <= counts_2;
        counts_4 <= counts_3;
        counts_5 <= counts_4;
        counts_6 <= counts_5;
        counts_7 <= counts_6;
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
    output reg [15:0] seen
);
    reg [2:0] added;
    wire [16:0] sum;
    reg overflow;
    reg [15:0] counts_0;
    reg [15:0] counts_1;
    reg [15:0] counts_2;
    reg [15:0] counts_3;
    reg [15:0] counts_4;
    reg [15:0] counts_5;
    reg [15:0] counts_6;
    reg [15:0] counts_7;
    wire [15:0] oldest;

    assign sum = {1'b0, oldest} + {14'd0, added};
    assign oldest = counts_7;

    always @(posedge clock) begin
        if (look) seen <= counts_1;
        else seen <= 16'd0;
        added <= amount;
        overflow <= sum[16];
        counts_0 <= sum[15:0];
        if (overflow) counts_1 <= 16'd65535;
        else counts_1 <= counts_0;
        if (!clear) counts_2 <= counts_1;
        else counts_2 <= 16'd0;
        counts_3 <= counts_2;
        counts_4 <= counts_3;
        counts_5 <= counts_4;
        counts_6 <= counts_5;
        counts_7 <= counts_6;
    end
endmodule

// Notes one kind of event at each port, and hands over one port's note in each cycle.
module crosslane_collector_collectors_3 (
    input wire clock,
    // Reset.
    input wire clear,
    // The port whose turn it is.
    input wire [2:0] turn,
    // The event happens, at each port.
    input wire happened_0,
    input wire happened_1,
    input wire happened_2,
    input wire happened_3,
    input wire happened_4,
    input wire happened_5,
    input wire happened_6,
    input wire happened_7,
    // What it counts as there.
    input wire [8:0] amounts_0,
    input wire [8:0] amounts_1,
    input wire [8:0] amounts_2,
    input wire [8:0] amounts_3,
    input wire [8:0] amounts_4,
    input wire [8:0] amounts_5,
    input wire [8:0] amounts_6,
    input wire [8:0] amounts_7,
    // A cycle after a port's turn: what has happened there since its last.
    output reg [8:0] collected
);
    reg [8:0] notes_0;
    reg [8:0] notes_1;
    reg [8:0] notes_2;
    reg [8:0] notes_3;
    reg [8:0] notes_4;
    reg [8:0] notes_5;
    reg [8:0] notes_6;
    reg [8:0] notes_7;
    wire kept_0;
    wire kept_1;
    wire kept_2;
    wire kept_3;
    wire kept_4;
    wire kept_5;
    wire kept_6;
    wire kept_7;

    assign kept_0 = !clear && (turn != 3'd0);
    assign kept_1 = !clear && (turn != 3'd1);
    assign kept_2 = !clear && (turn != 3'd2);
    assign kept_3 = !clear && (turn != 3'd3);
    assign kept_4 = !clear && (turn != 3'd4);
    assign kept_5 = !clear && (turn != 3'd5);
    assign kept_6 = !clear && (turn != 3'd6);
    assign kept_7 = !clear && (turn != 3'd7);

    always @(posedge clock) begin
        if (turn[2]) begin
            if (turn[1]) begin
                if (turn[0]) collected <= notes_7;
                else collected <= notes_6;
            end
            else if (turn[0]) collected <= notes_5;
            else collected <= notes_4;
        end
        else if (turn[1]) begin
            if (turn[0]) collected <= notes_3;
            else collected <= notes_2;
        end
        else if (turn[0]) collected <= notes_1;
        else collected <= notes_0;
        if (!kept_0 && !happened_0) notes_0 <= 9'd0;
        else if (happened_0) notes_0 <= amounts_0;
        if (!kept_1 && !happened_1) notes_1 <= 9'd0;
        else if (happened_1) notes_1 <= amounts_1;
        if (!kept_2 && !happened_2) notes_2 <= 9'd0;
        else if (happened_2) notes_2 <= amounts_2;
        if (!kept_3 && !happened_3) notes_3 <= 9'd0;
        else if (happened_3) notes_3 <= amounts_3;
        if (!kept_4 && !happened_4) notes_4 <= 9'd0;
        else if (happened_4) notes_4 <= amounts_4;
        if (!kept_5 && !happened_5) notes_5 <= 9'd0;
        else if (happened_5) notes_5 <= amounts_5;
        if (!kept_6 && !happened_6) notes_6 <= 9'd0;
        else if (happened_6) notes_6 <= amounts_6;
        if (!kept_7 && !happened_7) notes_7 <= 9'd0;
        else if (happened_7) notes_7 <= amounts_7;
    end
endmodule

// Notes one kind of event at each port, and hands over one port's note in each cycle.
module crosslane_collector_collectors_2 (
    input wire clock,
    // Reset.
    input wire clear,
    // The port whose turn it is.
    input wire [2:0] turn,
    // The event happens, at each port.
    input wire happened_0,
    input wire happened_1,
    input wire happened_2,
    input wire happened_3,
    input wire happened_4,
    input wire happened_5,
    input wire happened_6,
    input wire happened_7,
    // What it counts as there.
    input wire [1:0] amounts_0,
    input wire [1:0] amounts_1,
    input wire [1:0] amounts_2,
    input wire [1:0] amounts_3,
    input wire [1:0] amounts_4,
    input wire [1:0] amounts_5,
    input wire [1:0] amounts_6,
    input wire [1:0] amounts_7,
    // A cycle after a port's turn: what has happened there since its last.
    output reg [1:0] collected
);
    reg [1:0] notes_0;
    reg [1:0] notes_1;
    reg [1:0] notes_2;
    reg [1:0] notes_3;
    reg [1:0] notes_4;
    reg [1:0] notes_5;
    reg [1:0] notes_6;
    reg [1:0] notes_7;
    wire kept_0;
    wire kept_1;
    wire kept_2;
    wire kept_3;
    wire kept_4;
    wire kept_5;
    wire kept_6;
    wire kept_7;

    assign kept_0 = !clear && (turn != 3'd0);
    assign kept_1 = !clear && (turn != 3'd1);
    assign kept_2 = !clear && (turn != 3'd2);
    assign kept_3 = !clear && (turn != 3'd3);
    assign kept_4 = !clear && (turn != 3'd4);
    assign kept_5 = !clear && (turn != 3'd5);
    assign kept_6 = !clear && (turn != 3'd6);
    assign kept_7 = !clear && (turn != 3'd7);

    always @(posedge clock) begin
        if (turn[2]) begin
            if (turn[1]) begin
                if (turn[0]) collected <= notes_7;
                else collected <= notes_6;
            end
            else if (turn[0]) collected <= notes_5;
            else collected <= notes_4;
        end
        else if (turn[1]) begin
            if (turn[0]) collected <= notes_3;
            else collected <= notes_2;
        end
        else if (turn[0]) collected <= notes_1;
        else collected <= notes_0;
        notes_0 <= (kept_0 ? notes_0 : 2'd0) + (happened_0 ? amounts_0 : 2'd0);
        notes_1 <= (kept_1 ? notes_1 : 2'd0) + (happened_1 ? amounts_1 : 2'd0);
        notes_2 <= (kept_2 ? notes_2 : 2'd0) + (happened_2 ? amounts_2 : 2'd0);
        notes_3 <= (kept_3 ? notes_3 : 2'd0) + (happened_3 ? amounts_3 : 2'd0);
        notes_4 <= (kept_4 ? notes_4 : 2'd0) + (happened_4 ? amounts_4 : 2'd0);
        notes_5 <= (kept_5 ? notes_5 : 2'd0) + (happened_5 ? amounts_5 : 2'd0);
        notes_6 <= (kept_6 ? notes_6 : 2'd0) + (happened_6 ? amounts_6 : 2'd0);
        notes_7 <= (kept_7 ? notes_7 : 2'd0) + (happened_7 ? amounts_7 : 2'd0);
    end
endmodule

// Notes one kind of event at each port, and hands over one port's note in each cycle.
module crosslane_collector_collectors (
    input wire clock,
    // Reset.
    input wire clear,
    // The port whose turn it is.
    input wire [2:0] turn,
    // The event happens, at each port.
    input wire happened_0,
    input wire happened_1,
    input wire happened_2,
    input wire happened_3,
    input wire happened_4,
    input wire happened_5,
    input wire happened_6,
    input wire happened_7,
    // What it counts as there.
    input wire amounts_0,
    input wire amounts_1,
    input wire amounts_2,
    input wire amounts_3,
    input wire amounts_4,
    input wire amounts_5,
    input wire amounts_6,
    input wire amounts_7,
    // A cycle after a port's turn: what has happened there since its last.
    output reg collected
);
    reg notes_0;
    reg notes_1;
    reg notes_2;
    reg notes_3;
    reg notes_4;
    reg notes_5;
    reg notes_6;
    reg notes_7;
    wire kept_0;
    wire kept_1;
    wire kept_2;
    wire kept_3;
    wire kept_4;
    wire kept_5;
    wire kept_6;
    wire kept_7;

    assign kept_0 = !clear && (turn != 3'd0);
    assign kept_1 = !clear && (turn != 3'd1);
    assign kept_2 = !clear && (turn != 3'd2);
    assign kept_3 = !clear && (turn != 3'd3);
    assign kept_4 = !clear && (turn != 3'd4);
    assign kept_5 = !clear && (turn != 3'd5);
    assign kept_6 = !clear && (turn != 3'd6);
    assign kept_7 = !clear && (turn != 3'd7);

    always @(posedge clock) begin
        if (turn[2]) begin
            if (turn[1]) begin
                if (turn[0]) collected <= notes_7;
                else collected <= notes_6;
            end
            else if (turn[0]) collected <= notes_5;
            else collected <= notes_4;
        end
        else if (turn[1]) begin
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
        if (!kept_4 && !happened_4) notes_4 <= 1'b0;
        else if (happened_4) notes_4 <= amounts_4;
        if (!kept_5 && !happened_5) notes_5 <= 1'b0;
        else if (happened_5) notes_5 <= amounts_5;
        if (!kept_6 && !happened_6) notes_6 <= 1'b0;
        else if (happened_6) notes_6 <= amounts_6;
        if (!kept_7 && !happened_7) notes_7 <= 1'b0;
        else if (happened_7) notes_7 <= amounts_7;
    end
endmodule

// Notes one kind of event at each port, and hands over one port's note in each cycle.
module crosslane_collector (
    input wire clock,
    // Reset.
    input wire clear,
    // The port whose turn it is.
    input wire [2:0] turn,
    // The event happens, at each port.
    input wire happened_0,
    input wire happened_1,
    input wire happened_2,
    input wire happened_3,
    input wire happened_4,
    input wire happened_5,
    input wire happened_6,
    input wire happened_7,
    // What it counts as there.
    input wire [2:0] amounts_0,
    input wire [2:0] amounts_1,
    input wire [2:0] amounts_2,
    input wire [2:0] amounts_3,
    input wire [2:0] amounts_4,
    input wire [2:0] amounts_5,
    input wire [2:0] amounts_6,
    input wire [2:0] amounts_7,
    // A cycle after a port's turn: what has happened there since its last.
    output reg [2:0] collected
);
    reg [2:0] notes_0;
    reg [2:0] notes_1;
    reg [2:0] notes_2;
    reg [2:0] notes_3;
    reg [2:0] notes_4;
    reg [2:0] notes_5;
    reg [2:0] notes_6;
    reg [2:0] notes_7;
    wire kept_0;
    wire kept_1;
    wire kept_2;
    wire kept_3;
    wire kept_4;
    wire kept_5;
    wire kept_6;
    wire kept_7;

    assign kept_0 = !clear && (turn != 3'd0);
    assign kept_1 = !clear && (turn != 3'd1);
    assign kept_2 = !clear && (turn != 3'd2);
    assign kept_3 = !clear && (turn != 3'd3);
    assign kept_4 = !clear && (turn != 3'd4);
    assign kept_5 = !clear && (turn != 3'd5);
    assign kept_6 = !clear && (turn != 3'd6);
    assign kept_7 = !clear && (turn != 3'd7);

    always @(posedge clock) begin
        if (turn[2]) begin
            if (turn[1]) begin
                if (turn[0]) collected <= notes_7;
                else collected <= notes_6;
            end
            else if (turn[0]) collected <= notes_5;
            else collected <= notes_4;
        end
        else if (turn[1]) begin
            if (turn[0]) collected <= notes_3;
            else collected <= notes_2;
        end
        else if (turn[0]) collected <= notes_1;
        else collected <= notes_0;
        notes_0 <= (kept_0 ? notes_0 : 3'd0) + (happened_0 ? amounts_0 : 3'd0);
        notes_1 <= (kept_1 ? notes_1 : 3'd0) + (happened_1 ? amounts_1 : 3'd0);
        notes_2 <= (kept_2 ? notes_2 : 3'd0) + (happened_2 ? amounts_2 : 3'd0);
        notes_3 <= (kept_3 ? notes_3 : 3'd0) + (happened_3 ? amounts_3 : 3'd0);
        notes_4 <= (kept_4 ? notes_4 : 3'd0) + (happened_4 ? amounts_4 : 3'd0);
        notes_5 <= (kept_5 ? notes_5 : 3'd0) + (happened_5 ? amounts_5 : 3'd0);
        notes_6 <= (kept_6 ? notes_6 : 3'd0) + (happened_6 ? amounts_6 : 3'd0);
        notes_7 <= (kept_7 ? notes_7 : 3'd0) + (happened_7 ? amounts_7 : 3'd0);
    end
endmodule

// The registers that set each output's lane tables and lifetime.
//
// A write takes effect just before a commit, so that a round sees one value from start to end.
module crosslane_lane_registers (
    input wire clock,
    // Reset.
    input wire sweep_active,
    input wire [12:0] sweep_index,
    input wire sweep_advertise,
    // A bit for each cycle of a round.
    input wire [3:0] phase,
    // The management access.
    input wire [16:0] access_register,
    input wire [23:0] access_address,
    input wire access_has_port,
    input wire [2:0] access_port,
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
    output wire [7:0] rules_high_limit_4,
    output wire [4:0] rules_lifetime_4,
    output wire [2:0] rules_stall_count_4,
    output wire [7:0] rules_high_limit_5,
    output wire [4:0] rules_lifetime_5,
    output wire [2:0] rules_stall_count_5,
    output wire [7:0] rules_high_limit_6,
    output wire [4:0] rules_lifetime_6,
    output wire [2:0] rules_stall_count_6,
    output wire [7:0] rules_high_limit_7,
    output wire [4:0] rules_lifetime_7,
    output wire [2:0] rules_stall_count_7,
    // Writes each output's tables.
    output wire [1:0] writes_tables_0,
    output wire [1:0] writes_entry_0,
    output wire [3:0] writes_lanes_0,
    output wire [7:0] writes_spare_0,
    output wire [1:0] writes_tables_1,
    output wire [1:0] writes_entry_1,
    output wire [3:0] writes_lanes_1,
    output wire [7:0] writes_spare_1,
    output wire [1:0] writes_tables_2,
    output wire [1:0] writes_entry_2,
    output wire [3:0] writes_lanes_2,
    output wire [7:0] writes_spare_2,
    output wire [1:0] writes_tables_3,
    output wire [1:0] writes_entry_3,
    output wire [3:0] writes_lanes_3,
    output wire [7:0] writes_spare_3,
    output wire [1:0] writes_tables_4,
    output wire [1:0] writes_entry_4,
    output wire [3:0] writes_lanes_4,
    output wire [7:0] writes_spare_4,
    output wire [1:0] writes_tables_5,
    output wire [1:0] writes_entry_5,
    output wire [3:0] writes_lanes_5,
    output wire [7:0] writes_spare_5,
    output wire [1:0] writes_tables_6,
    output wire [1:0] writes_entry_6,
    output wire [3:0] writes_lanes_6,
    output wire [7:0] writes_spare_6,
    output wire [1:0] writes_tables_7,
    output wire [1:0] writes_entry_7,
    output wire [3:0] writes_lanes_7,
    output wire [7:0] writes_spare_7,
    // The tables may favour some lanes: they did after reset, or have been written since.
    output reg weighted
);
    reg due;
    wire nearly;
    reg apply;
    wire write_late;
    wire [1:0] entries_0_write_tables;
    wire [1:0] entries_0_write_entry;
    wire [3:0] entries_0_write_lanes;
    wire [7:0] entries_0_write_spare;
    wire [7:0] entries_0_outputs;
    wire [7:0] limits_0_values_0;
    wire [7:0] limits_0_values_1;
    wire [7:0] limits_0_values_2;
    wire [7:0] limits_0_values_3;
    wire [7:0] limits_0_values_4;
    wire [7:0] limits_0_values_5;
    wire [7:0] limits_0_values_6;
    wire [7:0] limits_0_values_7;
    wire [7:0] limits_0_read;
    wire [4:0] lifetimes_0_values_0;
    wire [4:0] lifetimes_0_values_1;
    wire [4:0] lifetimes_0_values_2;
    wire [4:0] lifetimes_0_values_3;
    wire [4:0] lifetimes_0_values_4;
    wire [4:0] lifetimes_0_values_5;
    wire [4:0] lifetimes_0_values_6;
    wire [4:0] lifetimes_0_values_7;
    wire [4:0] lifetimes_0_read;
    wire [2:0] stall_counts_0_values_0;
    wire [2:0] stall_counts_0_values_1;
    wire [2:0] stall_counts_0_values_2;
    wire [2:0] stall_counts_0_values_3;
    wire [2:0] stall_counts_0_values_4;
    wire [2:0] stall_counts_0_values_5;
    wire [2:0] stall_counts_0_values_6;
    wire [2:0] stall_counts_0_values_7;
    wire [2:0] stall_counts_0_read;

    crosslane_delay write (
        .clock(clock),
        .early(access_write),
        .late(write_late)
    );

    crosslane_entry_writer entries_0 (
        .clock(clock),
        .sweep_active(sweep_active),
        .sweep_index(sweep_index),
        .sweep_advertise(sweep_advertise),
        .access_register(access_register),
        .access_address(access_address),
        .access_has_port(access_has_port),
        .access_port(access_port),
        .access_data(access_data),
        .access_writes(access_writes),
        .access_write(access_write),
        .access_counting(access_counting),
        .apply(nearly),
        .write_tables(entries_0_write_tables),
        .write_entry(entries_0_write_entry),
        .write_lanes(entries_0_write_lanes),
        .write_spare(entries_0_write_spare),
        .outputs(entries_0_outputs)
    );

    crosslane_port_register limits_0 (
        .clock(clock),
        .clear(sweep_active),
        .access_register(access_register),
        .access_address(access_address),
        .access_has_port(access_has_port),
        .access_port(access_port),
        .access_data(access_data),
        .access_writes(access_writes),
        .access_write(access_write),
        .access_counting(access_counting),
        .apply(apply),
        .values_0(limits_0_values_0),
        .values_1(limits_0_values_1),
        .values_2(limits_0_values_2),
        .values_3(limits_0_values_3),
        .values_4(limits_0_values_4),
        .values_5(limits_0_values_5),
        .values_6(limits_0_values_6),
        .values_7(limits_0_values_7),
        .read(limits_0_read)
    );

    crosslane_port_register_lifetimes lifetimes_0 (
        .clock(clock),
        .clear(sweep_active),
        .access_register(access_register),
        .access_address(access_address),
        .access_has_port(access_has_port),
        .access_port(access_port),
        .access_data(access_data),
        .access_writes(access_writes),
        .access_write(access_write),
        .access_counting(access_counting),
        .apply(apply),
        .values_0(lifetimes_0_values_0),
        .values_1(lifetimes_0_values_1),
        .values_2(lifetimes_0_values_2),
        .values_3(lifetimes_0_values_3),
        .values_4(lifetimes_0_values_4),
        .values_5(lifetimes_0_values_5),
        .values_6(lifetimes_0_values_6),
        .values_7(lifetimes_0_values_7),
        .read(lifetimes_0_read)
    );

    crosslane_port_register_stall_counts stall_counts_0 (
        .clock(clock),
        .clear(sweep_active),
        .access_register(access_register),
        .access_address(access_address),
        .access_has_port(access_has_port),
        .access_port(access_port),
        .access_data(access_data),
        .access_writes(access_writes),
        .access_write(access_write),
        .access_counting(access_counting),
        .apply(apply),
        .values_0(stall_counts_0_values_0),
        .values_1(stall_counts_0_values_1),
        .values_2(stall_counts_0_values_2),
        .values_3(stall_counts_0_values_3),
        .values_4(stall_counts_0_values_4),
        .values_5(stall_counts_0_values_5),
        .values_6(stall_counts_0_values_6),
        .values_7(stall_counts_0_values_7),
        .read(stall_counts_0_read)
    );

    assign value = limits_0_read | {3'd0, lifetimes_0_read} | {5'd0, stall_counts_0_read};
    assign rules_high_limit_0 = limits_0_values_0;
    assign rules_lifetime_0 = lifetimes_0_values_0;
    assign rules_stall_count_0 = stall_counts_0_values_0;
    assign rules_high_limit_1 = limits_0_values_1;
    assign rules_lifetime_1 = lifetimes_0_values_1;
    assign rules_stall_count_1 = stall_counts_0_values_1;
    assign rules_high_limit_2 = limits_0_values_2;
    assign rules_lifetime_2 = lifetimes_0_values_2;
    assign rules_stall_count_2 = stall_counts_0_values_2;
    assign rules_high_limit_3 = limits_0_values_3;
    assign rules_lifetime_3 = lifetimes_0_values_3;
    assign rules_stall_count_3 = stall_counts_0_values_3;
    assign rules_high_limit_4 = limits_0_values_4;
    assign rules_lifetime_4 = lifetimes_0_values_4;
    assign rules_stall_count_4 = stall_counts_0_values_4;
    assign rules_high_limit_5 = limits_0_values_5;
    assign rules_lifetime_5 = lifetimes_0_values_5;
    assign rules_stall_count_5 = stall_counts_0_values_5;
    assign rules_high_limit_6 = limits_0_values_6;
    assign rules_lifetime_6 = lifetimes_0_values_6;
    assign rules_stall_count_6 = stall_counts_0_values_6;
    assign rules_high_limit_7 = limits_0_values_7;
    assign rules_lifetime_7 = lifetimes_0_values_7;
    assign rules_stall_count_7 = stall_counts_0_values_7;
    assign writes_tables_0 = entries_0_outputs[0] ? entries_0_write_tables : 2'd0;
    assign writes_entry_0 = entries_0_write_entry;
    assign writes_lanes_0 = entries_0_write_lanes;
    assign writes_spare_0 = entries_0_write_spare;
    assign writes_tables_1 = entries_0_outputs[1] ? entries_0_write_tables : 2'd0;
    assign writes_entry_1 = entries_0_write_entry;
    assign writes_lanes_1 = entries_0_write_lanes;
    assign writes_spare_1 = entries_0_write_spare;
    assign writes_tables_2 = entries_0_outputs[2] ? entries_0_write_tables : 2'd0;
    assign writes_entry_2 = entries_0_write_entry;
    assign writes_lanes_2 = entries_0_write_lanes;
    assign writes_spare_2 = entries_0_write_spare;
    assign writes_tables_3 = entries_0_outputs[3] ? entries_0_write_tables : 2'd0;
    assign writes_entry_3 = entries_0_write_entry;
    assign writes_lanes_3 = entries_0_write_lanes;
    assign writes_spare_3 = entries_0_write_spare;
    assign writes_tables_4 = entries_0_outputs[4] ? entries_0_write_tables : 2'd0;
    assign writes_entry_4 = entries_0_write_entry;
    assign writes_lanes_4 = entries_0_write_lanes;
    assign writes_spare_4 = entries_0_write_spare;
    assign writes_tables_5 = entries_0_outputs[5] ? entries_0_write_tables : 2'd0;
    assign writes_entry_5 = entries_0_write_entry;
    assign writes_lanes_5 = entries_0_write_lanes;
    assign writes_spare_5 = entries_0_write_spare;
    assign writes_tables_6 = entries_0_outputs[6] ? entries_0_write_tables : 2'd0;
    assign writes_entry_6 = entries_0_write_entry;
    assign writes_lanes_6 = entries_0_write_lanes;
    assign writes_spare_6 = entries_0_write_spare;
    assign writes_tables_7 = entries_0_outputs[7] ? entries_0_write_tables : 2'd0;
    assign writes_entry_7 = entries_0_write_entry;
    assign writes_lanes_7 = entries_0_write_lanes;
    assign writes_spare_7 = entries_0_write_spare;
    assign nearly = due && phase[1];

    always @(posedge clock) begin
        if (sweep_active) weighted <= 1'b0;
        else weighted <= weighted || (apply && access_register[15]);
        due <= !sweep_active && (write_late || (due && !nearly));
        apply <= nearly;
    end

    wire unused = &{1'b0, phase[0], phase[3:2]};
endmodule

// A register that each port has one of.
module crosslane_port_register_stall_counts (
    input wire clock,
    // Reset.
    input wire clear,
    // The management access.
    input wire [16:0] access_register,
    input wire [23:0] access_address,
    input wire access_has_port,
    input wire [2:0] access_port,
    input wire [31:0] access_data,
    input wire access_writes,
    input wire access_write,
    input wire access_counting,
    // It is a write, and its time has come.
    input wire apply,
    // Each port's value.
    output reg [2:0] values_0,
    output reg [2:0] values_1,
    output reg [2:0] values_2,
    output reg [2:0] values_3,
    output reg [2:0] values_4,
    output reg [2:0] values_5,
    output reg [2:0] values_6,
    output reg [2:0] values_7,
    // What the access reads here, a cycle later.
    output reg [2:0] read
);
    wire addressed;

    assign addressed = access_has_port && access_register[12];

    always @(posedge clock) begin
        if (clear) values_0 <= 3'd0;
        else if (apply && addressed && (access_port == 3'd0)) values_0 <= access_data[2:0];
        if (clear) values_1 <= 3'd0;
        else if (apply && addressed && (access_port == 3'd1)) values_1 <= access_data[2:0];
        if (clear) values_2 <= 3'd0;
        else if (apply && addressed && (access_port == 3'd2)) values_2 <= access_data[2:0];
        if (clear) values_3 <= 3'd0;
        else if (apply && addressed && (access_port == 3'd3)) values_3 <= access_data[2:0];
        if (clear) values_4 <= 3'd0;
        else if (apply && addressed && (access_port == 3'd4)) values_4 <= access_data[2:0];
        if (clear) values_5 <= 3'd0;
        else if (apply && addressed && (access_port == 3'd5)) values_5 <= access_data[2:0];
        if (clear) values_6 <= 3'd0;
        else if (apply && addressed && (access_port == 3'd6)) values_6 <= access_data[2:0];
        if (clear) values_7 <= 3'd0;
        else if (apply && addressed && (access_port == 3'd7)) values_7 <= access_data[2:0];
        if (addressed) begin
            if (access_port[2]) begin
                if (access_port[1]) begin
                    if (access_port[0]) read <= values_7;
                    else read <= values_6;
                end
                else if (access_port[0]) read <= values_5;
                else read <= values_4;
            end
            else if (access_port[1]) begin
                if (access_port[0]) read <= values_3;
                else read <= values_2;
            end
            else if (access_port[0]) read <= values_1;
            else read <= values_0;
        end
        else read <= 3'd0;
    end

    wire unused = &{1'b0, access_register[11:0], access_register[16:13], access_address,
        access_data[31:3], access_writes, access_write, access_counting};
endmodule

// A register that each port has one of.
module crosslane_port_register_lifetimes (
    input wire clock,
    // Reset.
    input wire clear,
    // The management access.
    input wire [16:0] access_register,
    input wire [23:0] access_address,
    input wire access_has_port,
    input wire [2:0] access_port,
    input wire [31:0] access_data,
    input wire access_writes,
    input wire access_write,
    input wire access_counting,
    // It is a write, and its time has come.
    input wire apply,
    // Each port's value.
    output reg [4:0] values_0,
    output reg [4:0] values_1,
    output reg [4:0] values_2,
    output reg [4:0] values_3,
    output reg [4:0] values_4,
    output reg [4:0] values_5,
    output reg [4:0] values_6,
    output reg [4:0] values_7,
    // What the access reads here, a cycle later.
    output reg [4:0] read
);
    wire addressed;

    assign addressed = access_has_port && access_register[11];

    always @(posedge clock) begin
        if (clear) values_0 <= 5'd20;
        else if (apply && addressed && (access_port == 3'd0)) values_0 <= access_data[4:0];
        if (clear) values_1 <= 5'd20;
        else if (apply && addressed && (access_port == 3'd1)) values_1 <= access_data[4:0];
        if (clear) values_2 <= 5'd20;
        else if (apply && addressed && (access_port == 3'd2)) values_2 <= access_data[4:0];
        if (clear) values_3 <= 5'd20;
        else if (apply && addressed && (access_port == 3'd3)) values_3 <= access_data[4:0];
        if (clear) values_4 <= 5'd20;
        else if (apply && addressed && (access_port == 3'd4)) values_4 <= access_data[4:0];
        if (clear) values_5 <= 5'd20;
        else if (apply && addressed && (access_port == 3'd5)) values_5 <= access_data[4:0];
        if (clear) values_6 <= 5'd20;
        else if (apply && addressed && (access_port == 3'd6)) values_6 <= access_data[4:0];
        if (clear) values_7 <= 5'd20;
        else if (apply && addressed && (access_port == 3'd7)) values_7 <= access_data[4:0];
        if (addressed) begin
            if (access_port[2]) begin
                if (access_port[1]) begin
                    if (access_port[0]) read <= values_7;
                    else read <= values_6;
                end
                else if (access_port[0]) read <= values_5;
                else read <= values_4;
            end
            else if (access_port[1]) begin
                if (access_port[0]) read <= values_3;
                else read <= values_2;
            end
            else if (access_port[0]) read <= values_1;
            else read <= values_0;
        end
        else read <= 5'd0;
    end

    wire unused = &{1'b0, access_register[10:0], access_register[16:12], access_address,
        access_data[31:5], access_writes, access_write, access_counting};
endmodule

// A register that each port has one of.
module crosslane_port_register (
    input wire clock,
    // Reset.
    input wire clear,
    // The management access.
    input wire [16:0] access_register,
    input wire [23:0] access_address,
    input wire access_has_port,
    input wire [2:0] access_port,
    input wire [31:0] access_data,
    input wire access_writes,
    input wire access_write,
    input wire access_counting,
    // It is a write, and its time has come.
    input wire apply,
    // Each port's value.
    output reg [7:0] values_0,
    output reg [7:0] values_1,
    output reg [7:0] values_2,
    output reg [7:0] values_3,
    output reg [7:0] values_4,
    output reg [7:0] values_5,
    output reg [7:0] values_6,
    output reg [7:0] values_7,
    // What the access reads here, a cycle later.
    output reg [7:0] read
);
    wire addressed;

    assign addressed = access_has_port && access_register[10];

    always @(posedge clock) begin
        if (clear) values_0 <= 8'd0;
        else if (apply && addressed && (access_port == 3'd0)) values_0 <= access_data[7:0];
        if (clear) values_1 <= 8'd0;
        else if (apply && addressed && (access_port == 3'd1)) values_1 <= access_data[7:0];
        if (clear) values_2 <= 8'd0;
        else if (apply && addressed && (access_port == 3'd2)) values_2 <= access_data[7:0];
        if (clear) values_3 <= 8'd0;
        else if (apply && addressed && (access_port == 3'd3)) values_3 <= access_data[7:0];
        if (clear) values_4 <= 8'd0;
        else if (apply && addressed && (access_port == 3'd4)) values_4 <= access_data[7:0];
        if (clear) values_5 <= 8'd0;
        else if (apply && addressed && (access_port == 3'd5)) values_5 <= access_data[7:0];
        if (clear) values_6 <= 8'd0;
        else if (apply && addressed && (access_port == 3'd6)) values_6 <= access_data[7:0];
        if (clear) values_7 <= 8'd0;
        else if (apply && addressed && (access_port == 3'd7)) values_7 <= access_data[7:0];
        if (addressed) begin
            if (access_port[2]) begin
                if (access_port[1]) begin
                    if (access_port[0]) read <= values_7;
                    else read <= values_6;
                end
                else if (access_port[0]) read <= values_5;
                else read <= values_4;
            end
            else if (access_port[1]) begin
                if (access_port[0]) read <= values_3;
                else read <= values_2;
            end
            else if (access_port[0]) read <= values_1;
            else read <= values_0;
        end
        else read <= 8'd0;
    end

    wire unused = &{1'b0, access_register[9:0], access_register[16:11], access_address,
        access_data[31:8], access_writes, access_write, access_counting};
endmodule

// Writes the outputs' lane tables, from the bus or with their contents after reset.
module crosslane_entry_writer (
    input wire clock,
    // Reset.
    input wire sweep_active,
    input wire [12:0] sweep_index,
    input wire sweep_advertise,
    // The management access.
    input wire [16:0] access_register,
    input wire [23:0] access_address,
    input wire access_has_port,
    input wire [2:0] access_port,
    input wire [31:0] access_data,
    input wire access_writes,
    input wire access_write,
    input wire access_counting,
    // It is a write, and its time comes in the next cycle.
    input wire apply,
    // To the tables of `outputs`.
    output reg [1:0] write_tables,
    output reg [1:0] write_entry,
    output reg [3:0] write_lanes,
    output reg [7:0] write_spare,
    // A bit for each output.
    output reg [7:0] outputs
);
    // The table, above the entry.
    wire [2:0] swept;
    wire [5:0] entry;
    wire [11:0] value;
    wire [7:0] weight;

    assign swept = sweep_index[2:0];
    assign entry = access_address[7:2];
    assign value = sweep_active ? {2'd0, swept[2] ? (swept[1] ? (swept[0] ? 10'd769 : 10'd513) :
        {1'b0, swept[0] ? 9'd257 : 9'd1}) : 10'd0} : access_data[11:0];
    assign weight = value[7:0];

    always @(posedge clock) begin
        if (sweep_active) write_tables <= 2'd1 << swept[2];
        else if (apply && access_register[15] && (entry < 6'd4)) write_tables <= 2'd1 <<
            access_address[8];
        else write_tables <= 2'd0;
        if (sweep_active) write_entry <= swept[1:0];
        else write_entry <= entry[1:0];
        if (|weight) write_lanes <= 4'd1 << value[11:8];
        else write_lanes <= 4'd0;
        write_spare <= weight - 8'd1;
        if (sweep_active) outputs <= 8'd255;
        else if (access_has_port) outputs <= 8'd1 << access_port;
        else outputs <= 8'd0;
    end

    wire unused = &{1'b0, sweep_index[12:3], sweep_advertise, access_register[14:0],
        access_register[16], access_address[1:0], access_address[23:9], access_data[31:12],
        access_writes, access_write, access_counting};
endmodule

// Writes the inputs' tables, from the bus or with their contents after reset. Takes one cycle.
module crosslane_table_writer (
    input wire clock,
    // Reset, which puts LID n on port n, each SL on its lane, and no port in any group.
    input wire sweep_active,
    input wire [12:0] sweep_index,
    input wire sweep_advertise,
    // The management access.
    input wire [16:0] access_register,
    input wire [23:0] access_address,
    input wire access_has_port,
    input wire [2:0] access_port,
    input wire [31:0] access_data,
    input wire access_writes,
    input wire access_write,
    input wire access_counting,
    // To every forwarding table.
    output reg route_valid,
    output reg [11:0] route_lid,
    output reg [3:0] route_entry,
    // To every multicast table.
    output reg group_halves,
    output reg group_group,
    output reg [7:0] group_mask,
    // To the SL-to-lane tables of `inputs`.
    output reg lane_valid,
    output reg lane_early,
    output reg [6:0] lane_address,
    output reg [2:0] lane_entry,
    // A bit for each input.
    output reg [7:0] inputs
);
    wire maps;
    wire [15:0] lid;
    wire [11:0] group_number;
    wire [3:0] sl;
    wire [3:0] swept_sl;
    wire [3:0] written_lane;
    wire later_late;
    wire target_exists;
    wire [2:0] target_port;
    wire input_field_exists;
    wire [2:0] input_field_port;
    wire output_field_exists;
    wire [2:0] output_field_port;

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
        if (sweep_active) route_valid <= sweep_index < 13'd4096;
        else route_valid <= access_write && access_register[7] && (|lid) && (lid < 16'd4096);
        if (sweep_active) route_lid <= sweep_index[11:0];
        else route_lid <= lid[11:0];
        if (sweep_active) route_entry <= {(sweep_index[2:0] - 3'd1), ((|sweep_index) && (sweep_index
            <= 13'd8))};
        else route_entry <= {target_port, target_exists};
        group_halves <= 1'b0;
        if (sweep_active) group_group <= sweep_index[0];
        else group_group <= group_number[0];
        if (sweep_active) group_mask <= 8'd0;
        else group_mask <= access_data[7:0];
        if (sweep_active) lane_valid <= sweep_index[12:4] < 9'd8;
        else lane_valid <= later_late && maps;
        if (sweep_active) lane_early <= sweep_index[12:4] < 9'd8;
        else lane_early <= access_write && maps;
        if (sweep_active) lane_address <= sweep_index[6:0];
        else lane_address <= {output_field_port, sl};
        if (sweep_active) begin
            if (swept_sl[1]) begin
                if (swept_sl[0]) lane_entry <= 3'd7;
                else lane_entry <= 3'd5;
            end
            else if (swept_sl[0]) lane_entry <= 3'd3;
            else lane_entry <= 3'd1;
        end
        else if (written_lane < 4'd4) lane_entry <= {written_lane[1:0], 1'b1};
        else lane_entry <= 3'd0;
        if (sweep_active) inputs <= 8'd255;
        else if (input_field_exists) inputs <= 8'd1 << input_field_port;
        else inputs <= 8'd0;
    end

    wire unused = &{1'b0, sweep_advertise, access_register[6:0], access_register[15:8],
        access_has_port, access_port, access_data[31:24], access_writes, access_counting,
        group_number[11:1], swept_sl[3:2]};
endmodule

// Reads a port number out of an address or a value. Combinational.
module crosslane_port_field_output_field (
    // What holds the number.
    input wire [23:0] holder,
    // It names a port.
    output wire exists,
    // That port's place in the crossbar.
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
    // It names a port.
    output wire exists,
    // That port's place in the crossbar.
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
    // It names a port.
    output wire exists,
    // That port's place in the crossbar.
    output wire [2:0] port
);
    wire [7:0] number;

    assign exists = (|number) && (number <= 8'd8);
    assign port = number[2:0] - 3'd1;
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
    output reg [2:0] access_port,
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
    reg [16:0] progress;
    wire writing;
    wire starting;
    wire [31:0] read;
    wire [16:0] decoder_register;
    wire port_field_exists;
    wire [2:0] port_field_port;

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
    assign read = value | {28'd0, access_register[0] ? 4'd8 : 4'd0} | {29'd0, access_register[1] ?
        3'd4 : 3'd0} | {29'd0, access_register[2] ? 3'd4 : 3'd0};

    always @(posedge clock) begin
        if (clear) write_ready <= 1'b0;
        else write_ready <= starting && writing;
        if (clear) bvalid <= 1'b0;
        else if (!starting) begin
            if (progress[16]) bvalid <= wrote;
            else if ((bvalid && bready) || (rvalid && rready)) bvalid <= 1'b0;
        end
        if (clear) read_ready <= 1'b0;
        else read_ready <= starting && !writing;
        if (clear) rvalid <= 1'b0;
        else if (!starting) begin
            if (progress[16]) rvalid <= !wrote;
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
        else access_port <= 3'd0;
        if (!busy) access_data <= write_data;
        access_writes <= wrote && !refused;
        access_write <= write_ready && !refused;
        if (clear) access_counting <= 1'b0;
        else access_counting <= progress[5] || (access_counting && !progress[13]);
        if (clear) busy <= 1'b0;
        else if (starting) busy <= 1'b1;
        else if (!progress[16]) begin
            if ((bvalid && bready) || (rvalid && rready)) busy <= 1'b0;
        end
        if (clear) wrote <= 1'b0;
        else if (starting) wrote <= writing;
        if (!busy) refused <= strobes != 4'd15;
        if (clear) progress <= 17'd0;
        else progress <= {progress[15:0], starting};
    end
endmodule

// Reads a port number out of an address or a value. Combinational.
module crosslane_port_field (
    // What holds the number.
    input wire [23:0] holder,
    // It names a port.
    output wire exists,
    // That port's place in the crossbar.
    output wire [2:0] port
);
    wire [7:0] number;

    assign exists = (|number) && (number <= 8'd8);
    assign port = number[2:0] - 3'd1;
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
    output reg [12:0] sweep_index,
    output reg sweep_advertise,
    // The walk through the blocks.
    output reg stock_clear,
    output reg stock_valid,
    output reg [7:0] stock_block,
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
        if (reset) stock_clear <= 1'b1;
        else if (sweep_index == 13'd15) stock_clear <= 1'b0;
        if (reset) stock_valid <= 1'b0;
        else if (sweep_index == 13'd15) stock_valid <= 1'b1;
        else if (stock_block == 8'd253) stock_valid <= 1'b0;
        if (stock_valid) stock_block <= stock_block + 8'd1;
        else stock_block <= 8'd0;
        ready <= !sweep_active;
    end
endmodule

`default_nettype wire
