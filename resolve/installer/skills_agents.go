package installer

// Agents returns the names that skills add accepts after --agent, besides "*".
func Agents() []string {
	return []string{
		"adal", "aider-desk", "amp", "antigravity", "antigravity-cli", "astrbot", "augment", "autohand-code", "bob", "claude-code",
		"cline", "codearts-agent", "codebuddy", "codemaker", "codestudio", "codex", "command-code", "continue", "cortex", "crush",
		"cursor", "deepagents", "devin", "dexto", "droid", "eve", "firebender", "forgecode", "fx", "gemini-cli", "github-copilot",
		"goose", "grok", "hermes-agent", "iflow-cli", "inference-sh", "jazz", "junie", "kilo", "kimchi", "kimi-code-cli", "kiro-cli",
		"kode", "lingma", "loaf", "mcpjam", "minimax-code", "mistral-vibe", "moxby", "mux", "neovate", "ona", "openclaw", "opencode",
		"openhands", "pi", "pochi", "posit-assistant", "promptscript", "qoder", "qoder-cn", "qwen-code", "reasonix", "replit", "roo",
		"rovodev", "sarvam-code", "tabnine-cli", "terramind", "tinycloud", "trae", "trae-cn", "universal", "warp", "windsurf",
		"zcode", "zed", "zencoder", "zenflow",
	}
}

// agentFolders are the agents' folders that skills add searches, in order. Those of Cursor and Gemini CLI are not among them.
var agentFolders = []string{
	".agents/skills", ".claude/skills", ".cline/skills", ".codebuddy/skills", ".codex/skills", ".commandcode/skills",
	".continue/skills", ".factory/skills", ".github/skills", ".goose/skills", ".grok/skills", ".iflow/skills", ".junie/skills",
	".kilo/skills", ".kilocode/skills", ".kimchi/skills", ".kiro/skills", ".minimax/skills", ".mux/skills", ".neovate/skills",
	".opencode/skills", ".openhands/skills", ".pi/skills", ".posit/assistant/skills", ".qoder/skills", ".roo/skills",
	".trae/skills", ".windsurf/skills", ".zcode/skills", ".zencoder/skills",
}
