package index

import (
	"io"
	"os"
	"runtime"
	"time"

	"github.com/cespare/xxhash/v2"
)

// FactsVersion identifies this build of the program. An index is used only by the build that wrote it, so no change
// of extraction, resolution or layout can meet older data. It is taken at the start, before an update can replace the file.
var FactsVersion = ownBuild()

// headBytes of an executable hold the linker's build ID, which is a hash of all that went into it.
const headBytes = 64 << 10

func ownBuild() int {
	if self, err := os.Executable(); err == nil {
		if build, err := buildOf(self); err == nil {
			return build
		}
	}
	return int(time.Now().UnixMicro()) // a build that cannot be told is like no other
}

// ownProgram is the file that starts this very build. Linux still has it after an upgrade has replaced or removed it.
func ownProgram() (string, error) {
	self, err := os.Executable()
	if build, _ := buildOf(self); build != FactsVersion && runtime.GOOS == "linux" {
		return "/proc/self/exe", nil
	}
	return self, err
}

func buildOf(executable string) (int, error) {
	file, err := os.Open(executable)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	digest := xxhash.New()
	_, err = io.Copy(digest, io.LimitReader(file, headBytes))
	return int(digest.Sum64() >> 11), err // as much as a JSON number holds
}
