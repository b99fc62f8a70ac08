package discover

import "time"

// Settle waits until a write to the file can no longer get the stamp that it has now. Content that is read
// after that is therefore current for as long as the stamp stays the same.
func Settle(stamp int64) {
	const slowestTick = 2 * time.Second // FAT's
	tick := clockTick
	if stamp%int64(time.Second) == 0 {
		tick = slowestTick
	}
	// A stamp far in the future is from another clock, and waiting would not help.
	for {
		wait := time.Duration(stamp-fileClock()) + tick
		if wait < 0 || wait > 2*slowestTick {
			return
		}
		time.Sleep(max(wait, time.Millisecond))
	}
}
