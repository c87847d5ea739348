package tui

import (
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"arcade.example/arcade/internal/hall"
)

type Model struct {
	_ func() // unexported fields, not comparable
}

func (*Model) AppendFrame(dst []byte) []byte           { panic(0) }
func (*Model) Init() tea.Cmd                           { panic(0) }
func (*Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) { panic(0) }
func (*Model) View() tea.View                          { panic(0) }
func (*Model) Close()                                  { panic(0) }
func (*Model) Farewell() string                        { panic(0) }
func New(visit *hall.Visit, options Options) *Model    { panic(0) }

type Opening struct {
	Game   *hall.Handle
	Review *hall.Review
}
type Options struct {
	Profile colorprofile.Profile
	ASCII   bool
	Width   int
	Height  int
	Open    Opening
}
