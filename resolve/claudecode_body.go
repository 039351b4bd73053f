package resolve

var claudeCodeBody = &rewriting{}
