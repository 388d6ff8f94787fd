package serve

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"time"

	"clawa/home"
)

// besidePiClawa refuses a home in which pi-clawa runs, or is set to: both would
// fire every pulse and answer every message.
func besidePiClawa(h *home.Home) error {
	if h.Runtime == home.RuntimePiClawa {
		return errors.New("pi-clawa runs this home's pulses and Discord; `clawa adopt` takes them over")
	}
	// One loaded with -e shows in no settings, but its main Clawa listens on a socket.
	sum := sha256.Sum256([]byte(h.Root))
	dir := filepath.Join(cmp.Or(os.Getenv("XDG_RUNTIME_DIR"), os.TempDir()), "pi-clawa", fmt.Sprintf("%x", sum[:8]))
	aliases, _ := fs.Glob(os.DirFS(dir), "*/main-claw.alias") // the pattern is valid
	for _, alias := range aliases {
		if conn, err := net.DialTimeout("unix", filepath.Join(dir, alias), time.Second); err == nil {
			conn.Close()
			return errors.New("pi-clawa is running in this home; quit that Pi first")
		}
	}
	return nil
}
