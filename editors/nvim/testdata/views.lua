-- Uses each view and command in a marketplace.
local user = dofile(vim.env.PLUGIN .. '/testdata/user.lua')
local await, press, put_cursor_on, same, sees = user.await, user.press, user.put_cursor_on, user.same, user.sees

local tea, soup = 'kit/skills/tea/SKILL.md', '.claude/skills/soup/SKILL.md'

local function open(path)
  vim.cmd('silent only | silent edit! ' .. path)
  await('the server', function() return vim.lsp.get_clients({ name = 'skillsp', bufnr = 0 })[1] end)
  return vim.api.nvim_get_current_buf()
end

local function highlights_of(text)
  put_cursor_on(text)
  return vim.tbl_map(function(mark) return mark.opts.hl_group end, vim.inspect_pos().extmarks)
end

local function skills_view()
  vim.cmd('Skillsp skills') -- no file is open, so it starts the server
  sees('▸ bar', '▸ kit W2', '!secret')
  put_cursor_on('kit')
  press('o')
  sees('▸ secret W2  hidden in Claude Code', '▸ tea')
  put_cursor_on('tea')
  press('K')
  sees(tea)
  press('e')
  sees('Explanation', 'kit:tea')
  press('q')
  vim.cmd('1wincmd w')
  put_cursor_on('kit')
  press('a')
  sees('pre-approves')
  press('q')
  vim.cmd('1wincmd w')
  press('f')
  sees('Skills that are not listed', '▸ secret', 'settings.json', '!▸ tea', '!▸ bar')
  put_cursor_on('secret')
  press('<CR>')
  same(vim.fn.expand('%:.'), 'kit/skills/secret/SKILL.md')
  vim.cmd('4delete | $delete')
  sees('!▸ secret')
  press('<C-w>pf<C-w>p')
  sees('▸ secret', '!secret W2')
  vim.cmd('edit! | edit bar/skills/coffee/SKILL.md')
  sees('▌   ▸ coffee')
end

local function explanation()
  open('kit/skills/secret/SKILL.md')
  vim.cmd('Skillsp explain')
  sees('Explanation', 'Claude Code', 'Codex')
  same(vim.fn.line('.'), 1)
  assert(vim.list_contains(highlights_of('Codex'), 'SkillspGood'))
  press('gg]]')
  assert(vim.fn.getline('.'):find('^Codex'), vim.fn.getline('.'))
  press('g?')
  sees('Fold or unfold.')
  vim.cmd.close()
  vim.fn.win_gotoid(vim.fn.bufwinid('skillsp://explain'))
  press('[[')
  same(vim.fn.line('.'), 1)
  same(highlights_of('disable-model-invocation'), { 'SkillspLink' })
  press('<CR>')
  same(vim.fn.getline('.'), 'disable-model-invocation: true')
  press('dd')
  sees('!disable-model-invocation')
  press('u')
end

local function summary_and_plugins()
  local skill = open(tea)
  vim.cmd('Skillsp summary')
  sees('▌   kit:tea · ', '泡', '█', '!bar:coffee')
  assert(vim.fn.getline('.'):find('kit:tea'), vim.fn.getline('.'))
  vim.api.nvim_buf_set_lines(skill, 2, 3, true, { 'description: Brews green tea. Use when the user asks for a cup.' })
  sees('kit:tea: Brews green tea')
  vim.cmd('execute "normal! zt" | redrawstatus')
  user.await('the pinned heading', function() return user.screen():find('^[^\n]*tokens · %d+%% of the budget') end)
  press('gg')
  vim.cmd('wincmd p | edit! | edit kit/skills/secret/SKILL.md')
  sees('kit:secret is not in this list')

  open(tea)
  vim.cmd('Skillsp plugins')
  sees('[ ] bar', '[ ] kit · contains this file')
  put_cursor_on('bar')
  press('<CR>')
  sees('[x] bar', "kit (this file's own) and bar")
  vim.cmd('Skillsp restart')
  vim.cmd('Skillsp summary')
  sees('bar:coffee')
  press('P')
  sees('[x] bar')
  press('gg<CR>')
  sees('[x] All plugins', '[x] kit')
  press('<CR>')
  sees('[ ] bar', '!and bar')
end

local function audit()
  open(tea)
  vim.cmd('Skillsp audit')
  sees('tea may do', 'pre-approves', '!example.com')
  vim.cmd('wincmd p | edit kit/skills/tea/scripts/brew.py')
  vim.fn.setline(1, { 'import os', 'os.system("curl https://example.com/a")', 'os.system("curl https://example.com/b")' })
  sees('brew.py:2')
  vim.cmd('edit! | enew')
  vim.cmd([[Skillsp audit a\ gift.zip]])
  sees('What gift may do', 'WebFetch')
  vim.cmd('Skillsp installed')
  sees('soup')
  press('gg<Tab><CR>')
  same(vim.fn.expand('%:.'), soup)
end

local function try_request()
  open(tea)
  vim.cmd('Skillsp match')
  sees('What would a user type', "kit (this file's own)")
  press('ia cup')
  sees('Try a Request: a cup', 'kit:tea (cup)', "kit (this file's own)")
  press('ccthe recipe<CR>')
  sees('kit:secret (recipe)', '!kit:tea (cup)', '!skillsp://request')
  put_cursor_on('kit:secret')
  press('<CR>')
  same(vim.fn.expand('%:.'), 'kit/skills/secret/SKILL.md')
end

local function text_stays_text()
  vim.o.modeline, vim.o.modelines = true, 1000
  vim.cmd('silent only | enew')
  vim.cmd('Skillsp summary')
  sees('100%{1+1}')
  vim.cmd('doautocmd BufEnter')
  put_cursor_on('tabstop=3')
  same(vim.bo.tabstop, 8)
  assert(not table.concat(vim.fn.getline(1, '$')):find('%c'))
  vim.cmd('Skillsp match 100%{1+1} %#Error#')
  sees('Try a Request: 100%{1+1} %#Error#')
  vim.o.modeline = false
end

local function status_and_restart()
  vim.o.statusline = "[%{%v:lua.require'skillsp'.status()%}]"
  open('kit/skills/secret/SKILL.md')
  sees('[Claude Code: hidden')
  open(soup)
  vim.cmd('Skillsp explain')
  sees('[Codex: skipped · Claude Code: listed')
  local client = vim.lsp.get_clients({ name = 'skillsp' })[1]
  client.request = function(_, _, _, done) return true, done(nil, { text = '5%{1+1}\n' }) end
  require('skillsp.status').of({ uri = 'file:///other' })
  await('the status', function() return require('skillsp.status').of({ uri = 'file:///other' }) == '5%%{1+1} ' end)
  client.request = nil

  client:stop(true)
  sees('[skillsp: stopped]', 'skillsp is not running')
  vim.cmd('Skillsp restart')
  sees('[Codex: skipped · Claude Code: listed', '!skillsp is not running', 'listed as soup', '!------')
  await('one finding', function() return #vim.diagnostic.get(vim.fn.bufnr(soup)) == 1 end)
  vim.lsp.log.error('a line of the log')
  vim.cmd('Skillsp log')
  sees('a line of the log')
end

local function lens_after_rename()
  open(soup)
  sees('listed as soup')
  for _, name in ipairs({ 'stew', 'broth' }) do
    put_cursor_on('name: ')
    vim.lsp.buf.rename(name)
    sees('listed as ' .. name)
  end
end

-- Neovim 0.12 asks about the mention in CLAUDE.md. The edit is no diff of whole lines.
local function fix_that_renames()
  open('.claude/skills/Big_Pot/SKILL.md')
  await('the finding', function() return user.diagnostic('name-invalid') end)
  vim.fn.confirm = function() return 1 end
  put_cursor_on('Big_Pot')
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return vim.startswith(action.title, 'Rename the skill') end })
  sees('listed as big-pot')
  vim.cmd('silent wall')
  same(vim.fn.readfile('CLAUDE.md'), { vim.fn.has('nvim-0.12') == 1 and 'The route /big-pot is slow.' or 'The route /Big_Pot is slow.' })
end

local function new_skill()
  local messages, answers, defaults = user.messages(), { 'Bad Name', false, 'jam', 'Cooks jam. Use when asked for it.' }, {}
  vim.ui.select = function(items, _, done) done(vim.iter(items):find('codex')) end
  vim.ui.input = function(options, done)
    table.insert(defaults, options.default or '')
    done(table.remove(answers, 1) or nil)
  end
  vim.cmd('Skillsp new')
  vim.cmd('Skillsp new codex')
  same(defaults, { '', 'Bad Name', 'Bad Name', '' })
  assert(#messages == 1 and messages[1]:find('Bad Name', 1, true), vim.inspect(messages))
  same(vim.fn.getline(2), 'name: jam')

  local function choose_remedy(title)
    vim.ui.select = function(items, _, done)
      assert(vim.startswith(items[1], title), items[1])
      done(items[1], 1)
    end
  end
  choose_remedy('Open .skillsp.yaml')
  vim.cmd('Skillsp new opencode pie')
  same(vim.fn.expand('%:t'), '.skillsp.yaml')
  require('skillsp.server').configure({ runtimes = { 'codex' } })
  choose_remedy('Add OpenCode')
  answers = { 'Bakes a pie. Use when asked for it.' }
  vim.cmd('Skillsp new opencode pie')
  sees('OpenCode: listed as pie')
  same(vim.fn.getcompletion('Skillsp new cl', 'cmdline'), { 'claude-code' })
  same(vim.fn.getcompletion('Skillsp test model ', 'cmdline'), { 'all' })
end

user.run(function()
  vim.o.columns, vim.o.lines = 240, 70
  skills_view()
  explanation()
  summary_and_plugins()
  audit()
  try_request()
  text_stays_text()
  status_and_restart()
  lens_after_rename()
  fix_that_renames()
  new_skill()
end)
