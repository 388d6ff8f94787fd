package serve

import (
	"crypto/sha256"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"clawa/home"
	"clawa/home/hometest"
)

func TestServeRefusesAHomeThatPiClawaRuns(t *testing.T) {
	h := hometest.New(t, hometest.Files{
		home.PiSettingsPath: `{"packages": ["ext"]}`, ".pi/ext/package.json": `{"name": "@howaboua/pi-clawa"}`,
	})
	if err := Run(t.Context(), h, slog.New(slog.DiscardHandler)); err == nil || !strings.Contains(err.Error(), "clawa adopt") {
		t.Errorf("got %v", err)
	}
}

func TestPiClawaIsNoticedByItsSocket(t *testing.T) {
	h := hometest.New(t, nil)
	runtime, err := os.MkdirTemp("/tmp", "") // a socket's path must be short
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(runtime)
	t.Setenv("XDG_RUNTIME_DIR", runtime)
	dir := filepath.Join(runtime, "pi-clawa", fmt.Sprintf("%x", sha256.Sum256([]byte(h.Root)))[:16], "clawas-control")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("s.sock", filepath.Join(dir, "main-claw.alias")); err != nil {
		t.Fatal(err)
	}
	if err := besidePiClawa(h); err != nil {
		t.Errorf("an alias left by a crash: %v", err)
	}
	socket, err := net.Listen("unix", filepath.Join(dir, "s.sock"))
	if err != nil {
		t.Fatal(err)
	}
	defer socket.Close()
	if err := besidePiClawa(h); err == nil {
		t.Error("a running pi-clawa went unnoticed")
	}
}
