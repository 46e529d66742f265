# crosslane_switch at 125 MHz. It has one clock, and no false or multicycle paths.
create_clock -name clock -period 8.000 [get_ports clock]
