-- Fixes a rule in the workspace: discards the preview once, and then applies it.
local user = dofile(vim.env.PLUGIN .. '/testdata/user.lua')

local function preview()
  user.put_cursor_on('allowed-tools')
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return vim.startswith(action.title, 'Fix all field-ignored') end })
  user.await('the preview', function() return vim.bo.filetype == 'diff' end)
  user.put_cursor_on('-allowed-tools: Write # 只写 😀\\n+tools: Write # 只写 😀\\$')
end

local function expect_saved(name, want)
  local saved = vim.fn.readblob('.claude/agents/' .. name .. '.md')
  assert(saved:find(want, 1, true), name .. ' holds:\n' .. saved)
end

-- Neovim 0.11 has no change annotations, so it gets no preview, and no guesses in bulk.
local function expect_only_single_fixes()
  local titles
  vim.ui.select = function(items) titles = table.concat(vim.tbl_map(function(item) return item.action.title end, items), '\n') end
  user.put_cursor_on('allowed-tools')
  vim.lsp.buf.code_action()
  user.await('the actions', function() return titles end)
  assert(titles:find('Change to tools') and not titles:find('in the workspace'), titles)
end

user.run(function()
  vim.cmd.edit('.claude/agents/reader.md')
  user.await('the finding', function() return user.diagnostic('field-ignored') end)
  if vim.fn.has('nvim-0.12') == 0 then
    return expect_only_single_fixes()
  end
  preview()
  vim.cmd.normal('q')
  assert(not vim.bo.modified, 'a discarded edit was made')
  preview()
  vim.cmd.normal('\r')
  vim.cmd('silent wall')
  expect_saved('reader', '\ntools: Read\n---\n')
  expect_saved('writer', '\r\ntools: Write # 只写 😀\r\n---\r\n')
end)
