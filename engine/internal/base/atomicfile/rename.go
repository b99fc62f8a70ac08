package atomicfile

import (
	"errors"
	"os"
	"runtime"
	"syscall"
	"time"
)

// Rename puts a finished file in another's place. Windows refuses that while a reader or a virus scanner has either
// open, which is soon over.
func Rename(from, to string) error {
	return retry(func() error { return os.Rename(from, to) }, isBusy)
}

func retry(try func() error, mayPass func(error) bool) error {
	const longestPause = 512 * time.Millisecond // about a second in all
	err := try()
	for pause := time.Millisecond; err != nil && mayPass(err) && pause <= longestPause; pause *= 2 {
		time.Sleep(pause)
		err = try()
	}
	return err
}

func isBusy(err error) bool {
	const accessDenied, sharingViolation = syscall.Errno(5), syscall.Errno(32)
	return runtime.GOOS == "windows" && (errors.Is(err, accessDenied) || errors.Is(err, sharingViolation))
}
