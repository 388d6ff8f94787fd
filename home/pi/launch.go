package pi

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"clawa/home"
	"clawa/home/trust"
	"clawa/memory/plain"
)

// ErrPiClawa refuses to start Pi with both runtimes in it.
var ErrPiClawa = errors.New("this home is run by pi-clawa, and loading clawa beside it would send the home twice and start its pulses and Discord; " +
	"keep using `pi` here, or switch with `clawa adopt` (it shows what would change, and can be undone)")

// patience is how long the bridge waits for an answer from its child.
const patience = 20 * time.Second

// command prepares Pi, with the bridge, in the acting Clawa's folder. orders is
// the folder of a headless turn's Orders, and empty for a chat.
func command(ctx context.Context, h *home.Home, t Turn, orders string, dry bool) (*exec.Cmd, error) {
	if t.Room.Tier < trust.T1 || t.Room.Tier > trust.T4 {
		return nil, fmt.Errorf("%w: no model call is made for this room: %s", home.ErrRefused, t.Room.Reason)
	}
	if h.Runtime == home.RuntimePiClawa && (dry || t.Extensions || !t.locked()) {
		return nil, ErrPiClawa
	}
	program, err := Find()
	if err != nil {
		return nil, err
	}
	unpacked, err := unpack()
	if err != nil {
		return nil, err
	}
	launch, err := launchVariable(h, orders)
	if err != nil {
		return nil, err
	}

	var args []string
	if dry {
		args = []string{"-e", filepath.Join(unpacked, "capture.ts")}
	}
	args = append(args, "-e", filepath.Join(unpacked, "bridge.ts"))
	if t.locked() {
		args = append(args, t.lockdown()...)
	} else {
		// Without -a, a headless Pi would skip the home's .pi/ and a chat would not.
		args = append(args, "-a", "--skill", filepath.Join(unpacked, "skills"))
	}
	cmd := exec.CommandContext(ctx, program.Path, append(args, t.modelFlags(h)...)...)
	cmd.Dir = h.Dir()
	// Commands that the agent runs must find this home, whatever was inherited.
	cmd.Env = append(cmd.Environ(), launch, "CLAWA_HOME="+h.Dir())
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) } // Pi then ends its own children
	cmd.WaitDelay = 3 * time.Second
	return cmd, nil
}

// Self is the clawa to run for work that needs a process of its own.
func Self() (string, error) {
	if self := os.Getenv("CLAWA_BIN"); self != "" {
		return self, nil
	}
	return os.Executable()
}

// launchVariable tells the bridge how to start its child.
func launchVariable(h *home.Home, orders string) (variable string, err error) {
	self, err := Self()
	if err != nil {
		return "", err
	}
	wait := patience
	if setting := os.Getenv("CLAWA_BRIDGE_TIMEOUT"); setting != "" {
		if wait, err = time.ParseDuration(setting); err != nil || wait <= 0 {
			return "", errors.New("CLAWA_BRIDGE_TIMEOUT is not a length of time; write it like 30s")
		}
	}
	child := []string{self, "bridge", "--home", h.Root, "--as", h.Clawa.ID}
	if orders != "" {
		child = append(child, orders)
	}
	resume := "clawa chat"
	if !h.Clawa.IsMain() {
		resume += " --as " + h.Clawa.ID
	}
	data, err := json.Marshal(map[string]any{
		"command": child, "patience": wait.Milliseconds(),
		"farewell": "Come back with `" + plain.Line(resume) + "`: plain pi has neither this home's documents nor its guards.",
	})
	return "CLAWA_LAUNCH=" + string(data), err
}

func (t Turn) locked() bool { return t.Room.Tier != trust.T1 || t.System != "" }

// lockdown leaves Pi nothing to add by itself.
func (t Turn) lockdown() []string {
	args := []string{
		"-ns", "-np", "-nc", "--no-themes",
		"--system-prompt", "The bridge replaces this prompt.",
		"--append-system-prompt", "", // the global APPEND_SYSTEM.md survives all the others
	}
	if t.Extensions {
		args = append(args, "-a")
		for _, extension := range t.Extra {
			args = append(args, "-e", extension)
		}
	} else {
		args = append(args, "-na", "-ne")
	}
	tools := t.Room.Tools()
	if t.System != "" {
		tools = nil
		for _, tool := range t.Tools {
			tools = append(tools, tool.Spec().Name)
		}
	}
	if len(tools) == 0 {
		return append(args, "-nt")
	}
	return append(args, "-t", strings.Join(tools, ","))
}

// modelFlags picks the turn's model, else the specialist's. A locked Pi ignores
// the home's settings, and would quietly use another provider in place of an
// extension's, so it is told the default.
func (t Turn) modelFlags(h *home.Home) (args []string) {
	model := t.Model
	if model.ID == "" {
		model = Model{ID: h.Clawa.Model}
	}
	if model.ID == "" && t.locked() {
		model = ChosenModel(h)
	}
	if model.ID != "" {
		args = []string{"--model", model.ID}
		if model.Provider != "" {
			args = slices.Insert(args, 0, "--provider", model.Provider)
		}
	}
	if level := cmp.Or(t.Thinking, h.Clawa.Thinking); level != "" {
		args = append(args, "--thinking", level)
	}
	return args
}
