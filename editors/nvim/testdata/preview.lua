-- Fixes a rule in the workspace: discards the preview once, and then applies it.
local user = dofile(vim.env.PLUGIN .. '/testdata/user.lua')

local function preview()
  user.put_cursor_on('allowed-tools')
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return vim.startswith(action.title, 'Fix all field-ignored') end })
  user.await('the preview', function() return vim.bo.filetype == 'diff' end)
  user.put_cursor_on('-allowed-tools: Write # 只写 😀\\n+tools: Write # 只写 😀\\$')
end

user.run(function()
  vim.cmd.edit('.claude/agents/reader.md')
  user.await('the finding', function() return user.diagnostic('field-ignored') end)
  preview()
  vim.cmd.normal('q')
  assert(not vim.bo.modified, 'a discarded edit was made')
  preview()
  vim.cmd.normal('\r')
  vim.cmd('silent wall')
end)
