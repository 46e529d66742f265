/* Byte addresses on the management bus of crosslane_switch. Ports count from 1.
 * Written by `crosslane gen`. */
#ifndef CROSSLANE_REGISTERS_H
#define CROSSLANE_REGISTERS_H

/* Data ports. (8-bit, read-only) */
#define CROSSLANE_PORTS 0x000000ul

/* Data lanes. (4-bit, read-only) */
#define CROSSLANE_LANES 0x000004ul

/* Marking threshold: 0 is off, 1 loose, 15 aggressive. (4-bit, read-write) */
#define CROSSLANE_THRESHOLD 0x000100ul

/* Eligible packets left unmarked between two marks. (16-bit, read-write) */
#define CROSSLANE_MARKING_RATE 0x000104ul

/* Packets of fewer blocks are never marked. (8-bit, read-write) */
#define CROSSLANE_PACKET_SIZE 0x000108ul

/* 1 lets the port mark even as a victim. (1-bit, read-write) */
#define CROSSLANE_VICTIM(port) (0x000400ul + (port) * 0x4ul)

/* Packets that this input dropped or ended as bad since reset; stops when full. (16-bit, read-only) */
#define CROSSLANE_FAULTS(port, cause) (0x010000ul + (port) * 0x20ul + (cause) * 0x4ul)

/* The LID's output port; any value that is no data port drops. (8-bit, write-only) */
#define CROSSLANE_FORWARDING(lid) (0x040000ul + (lid) * 0x4ul)

/* The output lane; any value that is no data lane drops. (4-bit, write-only) */
#define CROSSLANE_SL_TO_LANE(input, output, sl) (0x400000ul + (input) * 0x4000ul + (output) * 0x40ul + (sl) * 0x4ul)

#define CROSSLANE_CAUSE_TOO_SOON 0u /* Dropped unread: it broke the spacing between packet starts. */
#define CROSSLANE_CAUSE_MALFORMED 1u /* Dropped: LVer is not 0, or PktLen is too small or too large. */
#define CROSSLANE_CAUSE_DEAD_LANE 2u /* Dropped: it came on a lane that the switch does not have. */
#define CROSSLANE_CAUSE_OVERRUN 3u /* Dropped: its lane had no credit for it. */
#define CROSSLANE_CAUSE_NO_ROUTE 4u /* Dropped: the forwarding table has no port for its DLID. */
#define CROSSLANE_CAUSE_NO_LANE 5u /* Dropped: the SL-to-lane table has no lane for it. */
#define CROSSLANE_CAUSE_WRONG_LENGTH 6u /* Ended as bad: it was shorter or longer than its PktLen. */
#define CROSSLANE_CAUSE_ARRIVED_BAD 7u /* Ended as bad: its sender ended it so. */

#endif
