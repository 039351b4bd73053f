package claudecode

import (
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/plugins"
	"skillsp/schema"
)

const onSkillInvoke = "on-skill-invoke:"

var monitorFields = schema.Fields{
	{Name: "name", Type: schema.String, Required: true, Help: "The monitor's name. No other monitor of the plugin may have it."},
	{Name: "command", Type: schema.String, Required: true, Help: "The shell command that runs in the background."},
	{Name: "description", Type: schema.String, Required: true, Help: "What the monitor watches."},
	{
		Name: "when", Type: schema.String, Values: []string{"always", onSkillInvoke}, Open: true,
		Help: "When the monitor starts: `always`, or `on-skill-invoke:` followed by the name of a skill.",
	},
}

// checkMonitors checks the monitors that are written in a list.
func (f *checker) checkMonitors(list *tree.Node) {
	names := map[string]bool{}
	for _, n := range driver.Capped(list.Elements()) {
		monitor := record{n, f, plugins.OpeningBrace(n), message.New("this monitor"), monitorFields}
		if !monitor.checkShape() {
			continue
		}
		monitor.checkFilled("name", "command", "description")
		name := n.Get("name")
		if names[name.Text] {
			monitor.refuse(name, message.New("an earlier monitor has the name %s", text.Quote(name.Text)), message.New("Rename or remove one of them."))
		}
		names[name.Text] = true
		if when := n.Get("when"); when != nil && !isMonitorStart(when.Text) {
			monitor.refuseValue(when, message.New("when has to be always or %sSKILL", onSkillInvoke), []string{"always"})
		}
	}
}

func isMonitorStart(when string) bool {
	name, onInvoke := strings.CutPrefix(when, onSkillInvoke)
	return when == "always" || onInvoke && name != ""
}
