-- Runs the trigger tests, without a model and with the one at $ENDPOINT.
local user = dofile(vim.env.PLUGIN .. '/testdata/user.lua')
local press, put_cursor_on, same, sees = user.press, user.put_cursor_on, user.same, user.sees

local messages = user.messages()

local function choose(model, body, query)
  vim.g.skillsp_test = { endpoint = vim.env.ENDPOINT .. '/v1' .. (query or '?token=secret-of-the-query'), model = model, body = body }
end

local function describe(skill, text)
  vim.api.nvim_buf_set_lines(skill, 2, 3, true, { 'description: ' .. text })
end

local function ranks(skill)
  vim.cmd('Skillsp test')
  sees('▸ coffee', '▾ tea  ⚠ 2 of 3 as expected', '⚠ no match · an espresso', 'by words: rank 1', 'by words: no skill matches', '!some coffee')
  put_cursor_on('an espresso')
  same(vim.inspect_pos().extmarks[1].opts.hl_group, 'SkillspWarning')
  describe(skill, 'Makes tea or an espresso. Use when the user asks for a cup.')
  user.await('the miss to go', function() return vim.inspect_pos().extmarks[1].opts.hl_group == 'SkillspLink' end)
  press('<CR>')
  same({ vim.fn.expand('%:t'), vim.fn.line('.') }, { 'trigger.json', 3 })
end

local function no_model_from_settings()
  local client = vim.lsp.get_clients({ name = 'skillsp' })[1]
  client.settings = { skillsp = { test = { endpoint = vim.env.ENDPOINT, model = 'm' } } }
  vim.cmd('Skillsp test model')
  assert(table.remove(messages):find('set vim.g.skillsp_test', 1, true))
end

local function model(skill)
  choose('m', {})
  vim.cmd('Skillsp test model')
  sees('g:skillsp_test.body', '3 errored')
  choose('m', { enable_thinking = false })
  vim.cmd('Skillsp test model')
  sees('tea  2 passed  1 failed  kit/skills', '✓ a cup of tea', 'm chose kit:tea, but should not', '!coffee  1 failed')
  press('M')
  sees('coffee  1 failed')
  describe(skill, 'Makes tea. Use when the user asks for a cup.')
  sees('!passed', 'coffee  1 failed')
  put_cursor_on('a cup of tea')
  press('m')
  sees('tea  1 passed  ', '!tea  1 passed  1 failed')

  choose('slow', { enable_thinking = false })
  vim.cmd('Skillsp test model all')
  sees('asking the model…', '!passed')
  vim.cmd('Skillsp test stop')
  sees('!asking the model', 'by words: rank 1')
end

local function typed_key()
  choose('m', { enable_thinking = false })
  vim.env.SKILLSP_API_KEY = 'key-that-is-wrong'
  press(':Skillsp key<CR>key-that-was-typed<CR>')
  press('M')
  sees('2 passed')
  choose('m', { enable_thinking = false }, '?another')
  press('M')
  sees('refuses the key in SKILLSP_API_KEY', '!passed')
  choose('n', { enable_thinking = false })
  press('M')
  sees('2 passed')
  vim.cmd('Skillsp key clear')
  press('M')
  sees('refuses the key in SKILLSP_API_KEY', '!passed')
end

local function no_secret_is_written()
  local log = vim.fn.readblob(vim.lsp.log.get_filename())
  assert(log:find('skillsp/runTests', 1, true), 'the log is not verbose')
  same(vim.lsp.log.get_level(), vim.log.levels.TRACE)
  local written = log .. table.concat(messages) .. user.screen() .. vim.fn.execute('messages | history all')
  for _, secret in ipairs({ 'key-of-the', 'key-that-', 'secret-of-the-query' }) do
    assert(not written:find(secret, 1, true), secret .. ' is written')
  end
end

user.run(function()
  vim.o.columns, vim.o.lines = 300, 40
  vim.lsp.log.set_level('trace')
  vim.cmd.edit('kit/skills/tea/SKILL.md')
  local skill = vim.api.nvim_get_current_buf()
  ranks(skill)
  no_model_from_settings()
  model(skill)
  typed_key()
  no_secret_is_written()
end)
