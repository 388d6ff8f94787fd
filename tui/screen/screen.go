// Package screen is the contract between the root model and its screens.
//
// Screens are plain structs that only the update goroutine touches. They do no
// I/O there: Go and Job run it in the background and bring the result back.
package screen

import (
	tea "charm.land/bubbletea/v2"

	"clawa/home"
	"clawa/memory"
	"clawa/memory/store"
	"clawa/tui/action"
	"clawa/tui/theme"
	"clawa/tui/ui"
)

// ID names a screen. Its key is its number.
type ID int

// The screens, in the order of their tabs.
const (
	Home ID = iota + 1
	Documents
	Memory
	NextCall
	Review
	Rooms
	Crew
)

func (id ID) String() string {
	return [...]string{"", "Home", "Documents", "Memory", "Next call", "Review", "Rooms", "Crew"}[id]
}

// Screen is what one tab shows. Making one must be instant: it loads when it is Shown.
type Screen interface {
	// Actions lists every mode's actions, with the modes that are off marked Idle.
	Actions() []action.Group
	// Update gets the keys that no action ran, pastes and the mouse while the
	// screen is showing, and every other message always. The mouse is counted
	// from the screen's own corner.
	Update(tea.Msg) tea.Cmd
	// View draws the screen in Env.Size.
	View() []string
}

// Badged is a screen with a count on its tab.
type Badged interface{ Badge() int }

// Pointed is a screen that shows the terminal's cursor, counted from its own corner.
type Pointed interface{ Cursor() *tea.Cursor }

// Drafting is a screen that can hold unsaved text.
type Drafting interface {
	// Leave calls then once nothing is unsaved, asking the user first if need be.
	Leave(then func() tea.Cmd) tea.Cmd
	// Rescue keeps unsaved text when the program ends without asking, as after a
	// panic or a hang-up. It returns what to tell the user, if anything.
	Rescue() string
}

// Dialog is a box over the screen. The topmost one gets all keys, pastes and
// the mouse, counted from its own corner; all get every other message.
type Dialog interface {
	Update(tea.Msg) (cmd tea.Cmd, done bool)
	// View draws the whole box, no larger than room.
	View(t *theme.Theme, room ui.Size) []string
}

// Env is what the screens share. The root changes it between messages, so
// background work must copy the fields that it needs before it starts.
type Env struct {
	Shell
	Home    *home.Home
	Files   []store.Entry  // As Home.Files lists them; nil until the first Changed.
	Index   *memory.Index  // The vault as T1 sees it; nil until Indexed.
	Unread  []home.Finding // The files that Index lacks, and why.
	Theme   *theme.Theme
	Size    ui.Size // Between the tabs and the footer.
	Showing ID
}

// Shell is what a screen may ask of the root. It acts at once, so that no key
// slips in between, and only the update goroutine may call it.
type Shell interface {
	// Show switches to a screen and hands it request, which may be nil.
	Show(id ID, request tea.Msg) tea.Cmd
	// Ask opens a dialog. It returns nil, so that an action can end with it.
	Ask(Dialog) tea.Cmd
	// Say shows good news in the footer until the next key. It returns nil.
	Say(text string) tea.Cmd
	// Fail shows an error there likewise; nil shows nothing. It returns nil.
	Fail(error) tea.Cmd
	// Do runs work in the background, showing doing meanwhile, then its result or
	// error. The program does not quit before it ends. then, which may be nil,
	// runs if it succeeded.
	Do(doing string, work func() (done string, err error), then func() tea.Cmd) tea.Cmd
	// ActAs makes every screen that of another Clawa.
	ActAs(id string) tea.Cmd
}

// Open shows a file on the screen where it belongs.
func (e *Env) Open(request Open) tea.Cmd {
	if home.InVault(request.Path) || e.Home.Kind(request.Path) == home.KindNote {
		return e.Show(Memory, request)
	}
	return e.Show(Documents, request)
}
