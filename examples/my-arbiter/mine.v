// The arbiter of src/main.rs. Each input asks one output, and each output takes one input. Both
// choose in round robin, and move on only when they are matched.
module mine #(
    parameter PORTS = 4
) (
    input wire clock,
    input wire reset,
    input wire valid,
    // Bit input * PORTS + output, in both.
    input wire [PORTS*PORTS-1:0] request,
    output wire [PORTS*PORTS-1:0] grant
);
    // `asked` is laid out like `request`; the other two are by output.
    wire [PORTS*PORTS-1:0] asked, askers, taken;

    genvar p, q;
    generate
        for (p = 0; p < PORTS; p = p + 1) begin : port
            for (q = 0; q < PORTS; q = q + 1) begin : other
                assign askers[p*PORTS+q] = asked[q*PORTS+p];
                assign grant[p*PORTS+q] = taken[q*PORTS+p];
            end
            round_robin #(PORTS) of_input (
                .clock(clock),
                .reset(reset),
                .move_on(valid && |grant[p*PORTS+:PORTS]),
                .among(request[p*PORTS+:PORTS]),
                .choice(asked[p*PORTS+:PORTS])
            );
            round_robin #(PORTS) of_output (
                .clock(clock),
                .reset(reset),
                .move_on(valid && |askers[p*PORTS+:PORTS]),
                .among(askers[p*PORTS+:PORTS]),
                .choice(taken[p*PORTS+:PORTS])
            );
        end
    endgenerate
endmodule

// Chooses the lowest bit above the one that it last moved on from, or else the lowest of all.
module round_robin #(
    parameter WIDTH = 4
) (
    input wire clock,
    input wire reset,
    input wire move_on,
    input wire [WIDTH-1:0] among,
    output wire [WIDTH-1:0] choice
);
    reg [WIDTH-1:0] above;
    wire [WIDTH-1:0] preferred = |(among & above) ? among & above : among;

    assign choice = preferred & -preferred;

    always @(posedge clock)
        if (reset) above <= 0;
        else if (move_on) above <= -choice & ~choice;
endmodule
