-- Drives the plugin as a user would. The working directory is the project.
if vim.env.WATCH then
  vim.lsp.config('skillsp', { capabilities = { workspace = { didChangeWatchedFiles = { dynamicRegistration = true } } } })
end

local user = dofile(vim.env.PLUGIN .. '/testdata/user.lua')
local await, diagnostic, put_cursor_on, screen = user.await, user.diagnostic, user.put_cursor_on, user.screen

-- Runs a command that opens a window, and closes it once it has a text.
local function expect(command, text)
  vim.cmd(command)
  await(command, function() return vim.fn.search('\\V' .. text, 'cnw') > 0 end)
  vim.cmd.close()
end

local function session()
  vim.cmd.edit('tool.py')
  vim.wait(50)
  assert(#vim.lsp.get_clients({ _uninitialized = true }) == 0, 'started for a script that is no part of a skill')
  vim.cmd.edit('kit/extra/tea/scripts/brew.py')
  local script = vim.api.nvim_get_current_buf()
  vim.fn.setline(4, 'parser.parse_args(')
  await('the fault in the script', function() return diagnostic('script-syntax') end)
  vim.fn.setline(3, { 'parser.add_argument("--mugs")', 'parser.parse_args()' })
  await('the fault to go', function() return not diagnostic('script-syntax') end)
  vim.cmd.edit('kit/extra/tea/SKILL.md')
  await('the call to follow the unsaved script', function() return diagnostic('call-rejected') end)
  assert(#vim.lsp.get_clients({ bufnr = script }) == 0, 'attached to a script')
  vim.cmd.bdelete({ script, bang = true })
  await('the call to follow the disk', function() return not diagnostic('call-rejected') end)

  vim.cmd('Skillsp new nexent plan Plans a week. Use when asked to plan.')
  await('the new skill', function() return screen():find('Nexent: listed as plan', 1, true) end)
  assert(vim.fn.readfile('skills/plan/examples.md')[1] == '# Examples')
  expect('Skillsp match plan my week', '  plan (')
  vim.o.columns = 120 -- Neovim 0.11 puts a lens behind its line
  vim.cmd.split('skills/plan/evals/trigger.json')
  await('the ranks', function() return screen():find('By words: no skill matches', 1, true) end)
  vim.cmd.wincmd('p')
  vim.fn.setline(3, 'description: Plans a week in the capital of Peru. Use when asked to plan.')
  await('the ranks to follow', function() return screen():find('rank 1, but should not trigger', 1, true) end)
  vim.cmd.write()
  vim.cmd.only()

  vim.cmd.edit('README.md')
  local readme = vim.api.nvim_get_current_buf()
  vim.cmd.edit(vim.fn.fnameescape('.sid-code/skills/my-skill/SKILL.md'))
  local skill = vim.api.nvim_get_current_buf()

  await('the diagnostic', function() return diagnostic('name-invalid') end)
  local d = diagnostic('name-invalid')
  local marked = vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {})[1]
  assert(marked == 'My Skill', marked)
  assert(#vim.lsp.get_clients({ bufnr = readme }) == 0, 'attached to a file that is no skill')

  await('the lens', function() return screen():find('sid-code: skipped', 1, true) end)
  expect('Skillsp explain', 'is skipped')
  expect('Skillsp summary', 'sid-code')
  expect('Skillsp audit', 'my-skill/SKILL.md · only text')
  vim.fn.mkdir('a gift', 'p')
  vim.fn.writefile({ '---', 'name: gift', 'allowed-tools: Bash', '---' }, 'a gift/SKILL.md')
  expect('Skillsp audit a gift', 'pre-approves  Bash  SKILL.md:3')
  vim.fn.delete('a gift', 'rf')
  expect('Skillsp audit missing.zip', 'Cannot read missing.zip')
  assert(vim.deep_equal(vim.fn.getcompletion('Skillsp audit ki', 'cmdline'), { 'kit/' }))
  expect('Skillsp installed', 'Fix or remove .sid-code/skills/my-skill.')
  expect('checkhealth skillsp', 'serving ')
  vim.cmd.helptags('ALL')
  expect('help :Skillsp', 'Skillsp explain')

  put_cursor_on('Sorts')
  vim.lsp.buf.hover()
  await('the hover', function() return vim.b[skill].lsp_floating_preview end)
  local float = vim.b[skill].lsp_floating_preview
  local hover = table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(float), 0, -1, true), '\n')
  assert(hover:find('sid-code', 1, true), hover)
  vim.api.nvim_win_close(float, true)

  put_cursor_on('My Skill')
  vim.cmd('Skillsp fix')
  await('fix all', function() return vim.fn.getline(2) == 'name: my-skill' end)
  vim.fn.setline(2, 'name: My Skill')
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action) return action.title == 'Change the name to my-skill' end,
  })
  await('the fix', function() return vim.fn.getline(2) == 'name: my-skill' end)
  await('the diagnostic to go', function() return not diagnostic('name-invalid') end)
  vim.cmd.write()

  assert(diagnostic('link-dead'), 'no dead link')
  vim.wait(vim.env.WATCH and 3000 or 0) -- until the server leaves it all to Neovim
  vim.fn.writefile({ '# Later' }, '.sid-code/skills/my-skill/later.md')
  await('the new file to be seen', function() return not diagnostic('link-dead') end)

  put_cursor_on('guide.md')
  vim.lsp.buf.definition()
  await('the definition', function() return vim.fn.expand('%:t') == 'guide.md' end)
  assert(vim.fn.getline('.') == '## Rules', vim.fn.getline('.'))

  vim.cmd('Skillsp move docs/the guide.md')
  assert(vim.fn.expand('%:t') == 'the guide.md', vim.fn.expand('%'))
  vim.api.nvim_set_current_buf(skill)
  assert(vim.fn.getline(5):find('(docs/the%20guide.md#rules)', 1, true), vim.fn.getline(5))

  put_cursor_on('name: my-skill')
  vim.lsp.buf.rename('inbox')
  await('the rename', function() return vim.fn.expand('%:p:h:t') == 'inbox' end)
  vim.cmd.wall()

  vim.cmd.edit('kit/package.json')
  local other = vim.api.nvim_get_current_buf()
  vim.cmd.edit('kit/.claude-plugin/plugin.json')
  local manifest = vim.fn.getline(1)
  vim.fn.setline(1, (manifest:gsub('extra/tea', 'extra/tee')))
  await('the dead path', function() return #vim.diagnostic.get(0) > 0 end)
  vim.fn.setline(1, manifest)
  await('the dead path to go', function() return #vim.diagnostic.get(0) == 0 end)
  put_cursor_on('extra/tea')
  vim.lsp.buf.definition()
  await('the skill of the manifest', function() return vim.fn.expand('%'):match('extra/tea/SKILL%.md$') end)
  assert(#vim.lsp.get_clients({ bufnr = other }) == 0, 'attached to JSON that is no part of a plugin')

  vim.fn.mkdir(vim.env.HOME .. '/.openclaw')
  vim.fn.writefile({ '{skills: {' }, vim.env.HOME .. '/.openclaw/openclaw.json')
  vim.cmd.edit('~/.openclaw/openclaw.json')
  await("the fault in OpenClaw's settings", function() return diagnostic('settings-syntax') end)
end

user.run(session)
