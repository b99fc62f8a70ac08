package atomicfile

import (
	"errors"
	"testing"
)

func TestOnlyABusyFileIsTriedAgain(t *testing.T) {
	busy, gone := errors.New("busy"), errors.New("gone")
	results := []error{busy, busy, gone, nil}
	err := retry(func() (err error) {
		err, results = results[0], results[1:]
		return err
	}, func(err error) bool { return errors.Is(err, busy) })
	if !errors.Is(err, gone) {
		t.Errorf("got %v", err)
	}
}
