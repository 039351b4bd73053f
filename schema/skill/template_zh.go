package skill

var chineseTemplate = Template{
	Language: "zh",
	Outlines: map[string]string{
		"": `## 步骤

1. 在此写明第一步要做什么。

## 结果

在此写明用户会得到什么，以及结果的形式。

## 限制

在此写明本技能不处理哪些情况。
`,
		"agent": `## 工作流程

1. 在此写明第一步要做什么。

## 领域知识

在此列出完成任务所需的事实和术语。

## 限制

在此写明本技能不处理哪些情况。

## 最佳实践

在此写明好的结果应具备什么，以及应避免什么。
`,
		"tool": `## 参数

在此写明每个参数的用途和格式。

## 调用方式

在此演示如何调用该工具。

## 返回结果

在此写明返回的内容及其形式。

## 错误处理

在此写明可能出现的错误及处理办法。
`,
	},
	PurposeHeading:  "## 用途\n\n",
	ExamplesHeading: "## 示例\n\n",
	Examples: `# 示例

## 常见请求

在此给出请求和对应的回答。

## 失败的请求

在此给出请求、错误信息和解决办法。
`,
	FieldAdvice: FieldAdvice{
		WhenToUse:        "写明哪些请求应触发本技能。只写主题（如“处理 CI 相关问题”）的技能很少被选中。",
		WhenToUseExample: "当用户询问构建为何失败时",
		ManualOnly:       "如果本技能会推送、部署或有其他副作用，请只允许用户手动调用。",
		Fork:             "fork 看不到对话历史，因此正文不能依赖“上面的对话”。",
	},
	OwnRequest:   "请使用 %s 技能",
	OtherRequest: "秘鲁的首都是哪里？",
	parameterKey: "description_zh", parameterOpening: "在此写明 ", parameterClosing: " 的用途和格式。",
}
