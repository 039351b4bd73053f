package openclaw

import (
	"maps"
	"slices"
	"sync"
)

// bundledSkill is a skill that ships with OpenClaw.
type bundledSkill struct {
	length int    // of its description
	plugin string // the plugin that brings it, if any
	gates  gates
}

// addBundled adds the bundled skills, ranked above the extra folders. Most of them need
// some program. They are left out unless it is there, or they could shadow a skill.
func (c *config) addBundled() {
	rank := c.NextRank() - 1
	hasCompetitors := len(c.Sources) > 0
	// The search for the programs is slow, and most projects never ask for this runtime's listing.
	c.AddLateBuiltIns = sync.OnceFunc(func() {
		for _, id := range slices.Sorted(maps.Keys(bundled)) {
			b := bundled[id]
			if !c.isPluginOff(b.plugin) && (hasCompetitors || !c.isGated(id, b.gates)) {
				src := c.AddBuiltIn(id, b.length).Source
				src.Rank, src.Exclusion = rank, c.halted
			}
		}
	})
}

func (c *config) isPluginOff(name string) bool {
	plugins := c.Root.Get("plugins")
	return name != "" && (plugins.Get("enabled").IsBool(false) || plugins.Get("entries", name, "enabled").IsBool(false))
}

func (c *config) isGated(id string, g gates) bool {
	return c.unmet(id, g) != nil || c.Host.NoHome && c.needs(id, g) != nil
}

var bundled = map[string]bundledSkill{
	"1password":          {length: 96, gates: gates{bins: []string{"op"}}},
	"add-model-provider": {length: 105},
	"apple-notes":        {length: 90, gates: gates{os: []string{"darwin"}, bins: []string{"memo"}}},
	"apple-reminders":    {length: 86, gates: gates{os: []string{"darwin"}, bins: []string{"remindctl"}}},
	"bear-notes":         {length: 54, gates: gates{os: []string{"darwin"}, bins: []string{"grizzly"}}},
	"blogwatcher":        {length: 71, gates: gates{bins: []string{"blogwatcher"}}},
	"blucli":             {length: 62, gates: gates{bins: []string{"blu"}}},
	"browser-automation": {length: 159, plugin: "browser"},
	"camsnap":            {length: 103, gates: gates{bins: []string{"camsnap"}}},
	"canvas":             {length: 102, plugin: "canvas"},
	"clawhub":            {length: 140},
	"cloud-image-bake":   {length: 95},
	"coding-agent": {length: 121, gates: gates{
		anyBins: []string{"claude", "codex", "opencode"}, config: []string{"skills.entries.coding-agent.enabled"},
	}},
	"configure-channel": {length: 95},
	"control-ui":        {length: 170},
	"diagnose-gateway":  {length: 89},
	"diagram-maker":     {length: 90},
	"eightctl":          {length: 66, gates: gates{bins: []string{"eightctl"}}},
	"gemini":            {length: 89, gates: gates{bins: []string{"gemini"}}},
	"gh-issues":         {length: 121, gates: gates{bins: []string{"git", "gh"}}},
	"gifgrep":           {length: 79, gates: gates{bins: []string{"gifgrep"}}},
	"github":            {length: 98, gates: gates{bins: []string{"gh"}}},
	"gog":               {length: 76, gates: gates{bins: []string{"gog"}}},
	"goplaces": {length: 102, gates: gates{
		bins: []string{"goplaces"}, env: []string{"GOOGLE_PLACES_API_KEY"}, primaryEnv: "GOOGLE_PLACES_API_KEY",
	}},
	"healthcheck":           {length: 106},
	"himalaya":              {length: 97, gates: gates{bins: []string{"himalaya"}}},
	"mcporter":              {length: 100, gates: gates{bins: []string{"mcporter"}}},
	"meme-maker":            {length: 81, gates: gates{bins: []string{"node"}}},
	"model-usage":           {length: 102, gates: gates{os: []string{"darwin", "linux"}, bins: []string{"codexbar"}}},
	"nano-pdf":              {length: 68, gates: gates{bins: []string{"nano-pdf"}}},
	"node-connect":          {length: 161},
	"node-inspect-debugger": {length: 85, gates: gates{bins: []string{"node"}}},
	"notion":                {length: 110, gates: gates{anyBins: []string{"ntn", "curl"}}},
	"obsidian":              {length: 124, gates: gates{bins: []string{"obsidian"}}},
	"openai-whisper":        {length: 55, gates: gates{bins: []string{"whisper"}}},
	"openai-whisper-api":    {length: 89, gates: gates{bins: []string{"curl", "node"}, env: []string{"OPENAI_API_KEY"}, primaryEnv: "OPENAI_API_KEY"}},
	"openhue":               {length: 58, gates: gates{bins: []string{"openhue"}}},
	"oracle":                {length: 118, gates: gates{bins: []string{"oracle"}}},
	"ordercli":              {length: 82, gates: gates{bins: []string{"ordercli"}}},
	"peekaboo":              {length: 52, gates: gates{os: []string{"darwin"}, bins: []string{"peekaboo"}}},
	"python-debugpy":        {length: 87, gates: gates{bins: []string{"python3"}}},
	"sag":                   {length: 48, gates: gates{bins: []string{"sag"}}},
	"sherpa-onnx-tts": {length: 56, gates: gates{
		os: []string{"darwin", "linux", "win32"}, env: []string{"SHERPA_ONNX_RUNTIME_DIR", "SHERPA_ONNX_MODEL_DIR"},
	}},
	"skill-creator":         {length: 108},
	"songsee":               {length: 87, gates: gates{bins: []string{"songsee"}}},
	"sonoscli":              {length: 59, gates: gates{bins: []string{"sonos"}}},
	"spike":                 {length: 91},
	"spotify-player":        {length: 73, gates: gates{anyBins: []string{"spogo", "spotify_player"}}},
	"summarize":             {length: 101, gates: gates{bins: []string{"summarize"}}},
	"taskflow":              {length: 118},
	"taskflow-inbox-triage": {length: 118},
	"things-mac":            {length: 103, gates: gates{os: []string{"darwin"}, bins: []string{"things"}}},
	"tmux":                  {length: 111, gates: gates{os: []string{"darwin", "linux"}, bins: []string{"tmux"}}},
	"trello":                {length: 63, gates: gates{bins: []string{"curl", "jq"}, env: []string{"TRELLO_API_KEY", "TRELLO_TOKEN"}}},
	"visualize":             {length: 114},
	"weather":               {length: 125},
	"xurl":                  {length: 122, gates: gates{bins: []string{"xurl"}}},
}
