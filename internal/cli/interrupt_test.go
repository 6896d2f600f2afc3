//go:build unix

package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/throng-crowd/throng/internal/atomicfile"
)

const asDeafWriter = "THRONG_TEST_AS_DEAF_WRITER"

func TestMain(m *testing.M) {
	if os.Getenv(asDeafWriter) != "" {
		NewProgram("deaf", "").Interruptible()
		atomicfile.Write("new/folder/file", func(io.Writer) error {
			fmt.Println("writing")
			time.Sleep(time.Minute)
			return nil
		})
		return
	}
	os.Exit(m.Run())
}

func TestWorkThatHeedsNoContextIsEndedAndLeavesNothing(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		var log strings.Builder
		cmd := exec.CommandContext(t.Context(), self)
		cmd.Dir, cmd.Env, cmd.Stderr = t.TempDir(), append(os.Environ(), asDeafWriter+"=1"), &log
		out, _ := cmd.StdoutPipe()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		bufio.NewReader(out).ReadString('\n')
		cmd.Process.Signal(signal)
		cmd.Wait()
		if left, _ := os.ReadDir(cmd.Dir); len(left) > 0 || cmd.ProcessState.ExitCode() != Failed || !strings.HasPrefix(log.String(), "deaf: interrupted") {
			t.Errorf("%v: %v, left %v, and said %q", signal, cmd.ProcessState, left, &log)
		}
	}
}
