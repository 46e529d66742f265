// A terminal on the serial pins of the top module `TOP. The test writes its lines as script.v.

// Stand-ins for the PLLs: they pass the oscillator on, and lock after a while.
module SB_PLL40_CORE #(parameter FEEDBACK_PATH = 0, DIVR = 0, DIVF = 0, DIVQ = 0, FILTER_RANGE = 0)
    (input REFERENCECLK, RESETB, BYPASS, output PLLOUTGLOBAL, output reg LOCK = 0);
    assign PLLOUTGLOBAL = REFERENCECLK;
    initial #40 LOCK = RESETB && !BYPASS;
endmodule

module EHXPLLL #(
    parameter CLKI_DIV = 0, CLKFB_DIV = 0, CLKOP_DIV = 0, CLKOP_CPHASE = 0, CLKOP_ENABLE = 0,
    FEEDBK_PATH = 0
) (
    input CLKI, CLKFB, RST, STDBY, PHASESEL0, PHASESEL1, PHASEDIR, PHASESTEP, PHASELOADREG,
    PLLWAKESYNC, ENCLKOP, output CLKOP, output reg LOCK = 0
);
    assign CLKOP = CLKI;
    initial #40 LOCK = !RST && !STDBY;
endmodule

module bench;
    localparam CYCLE = 2, BIT = `BIT_CYCLES * CYCLE, CHARACTER = 10 * BIT;

    reg oscillator = 0, uart_rx = 1;
    wire uart_tx, led_heartbeat, led_ready, led_traffic, led_error;
    always #1 oscillator = !oscillator;
    `TOP board (.*);

    task press(input [7:0] key);
        for (int at = 0; at < 10; at++) begin
            uart_rx = {1'b1, key, 1'b0} >> at;
            #BIT;
        end
    endtask

    // Types a line, and waits for its answer.
    task enter(input string line);
        for (int at = 0; at < line.len(); at++) press(line[at]);
        press(13);
        #(13 * CHARACTER);
    endtask

    task show_leds;
        $display("leds %b%b%b%b", led_heartbeat, led_ready, led_traffic, led_error);
    endtask

    reg [7:0] heard;
    always @(negedge uart_tx) begin
        #(BIT / 2);
        repeat (8) #BIT heard = {uart_tx, heard[7:1]};
        #BIT $write("%c", uart_tx === 1 && ^heard !== 1'bx ? heard : "#");
    end

    initial begin
        repeat (1000) if (led_ready !== 1) #CYCLE;
        `include "script.v"
        $finish(0);
    end
endmodule
