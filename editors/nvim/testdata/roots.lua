-- Uses a folder outside git, and a repository whose name looks like a variable.
local user = dofile(vim.env.PLUGIN .. '/testdata/user.lua')
local await, press, same, sees = user.await, user.press, user.same, user.sees

local function roots()
  return vim.tbl_map(function(client) return client.root_dir or 'none' end, vim.lsp.get_clients({ name = 'skillsp' }))
end

local function await_server(buf)
  await('the server', function() return vim.lsp.get_clients({ name = 'skillsp', bufnr = buf })[1] end)
end

local function outside_git()
  vim.fn.delete('.git', 'rf')
  vim.cmd.edit('.claude/skills/soup/SKILL.md')
  local soup = vim.api.nvim_get_current_buf()
  await_server(soup)
  vim.cmd('Skillsp skills')
  sees('▸ salad')
  vim.cmd.edit()
  sees('▸ salad')
  user.put_cursor_on('salad')
  press('e')
  sees('Explanation', 'salad/SKILL.md')
  same(roots(), { 'none' })

  vim.cmd('new | only | Skillsp skills')
  await_server(soup)
  same(roots(), { vim.fn.getcwd() })
  vim.cmd('Skillsp restart')
  await_server(soup)
  same(roots(), { vim.fn.getcwd() })
end

local function dollar_in_the_path()
  local repository = vim.fs.dirname(vim.fn.getcwd()) .. '/我的 $HOME %#'
  assert(vim.uv.fs_mkdir(repository, 448) and vim.uv.fs_mkdir(repository .. '/.git', 448))
  vim.cmd('new | only')
  assert(vim.uv.chdir(repository)) -- :cd would expand the name
  vim.cmd('Skillsp new claude-code jam Cooks jam. Use when asked for it.')
  same(vim.api.nvim_buf_get_name(0), repository .. '/.claude/skills/jam/SKILL.md')
  await_server(0)
  same(vim.lsp.get_clients({ name = 'skillsp', bufnr = 0 })[1].root_dir, repository)
  vim.cmd('Skillsp skills')
  sees('▸ jam')
end

user.run(function()
  vim.o.columns, vim.o.lines = 240, 70
  outside_git()
  dollar_in_the_path()
end)
