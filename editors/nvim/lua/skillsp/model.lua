-- The model that the trigger tests ask. It is never read from the server's settings, since other plugins
-- fill those from a project's files.
local M = {}

local key_variable = 'SKILLSP_API_KEY'

--- The key that the user has typed, and the endpoint that it is for.
---@type { endpoint: string, key: string }?
local typed

--- Returns the user's choice, and raises an error if there is none.
---@return { endpoint: string, model: string, body?: table }
function M.chosen()
  local choice = vim.g.skillsp_test
  local function has(field)
    return type(choice) == 'table' and type(choice[field]) == 'string' and choice[field] ~= ''
  end
  if not has('endpoint') or not has('model') then
    error("skillsp: to ask a model, set vim.g.skillsp_test = { endpoint = 'URL', model = 'NAME' }", 0)
  end
  return { endpoint = choice.endpoint, model = choice.model, body = not vim.deep_equal(choice.body, {}) and choice.body or nil }
end

--- Asks for a key, and keeps it until Neovim exits.
function M.set_key()
  local endpoint = M.chosen().endpoint
  local answered, key = pcall(vim.fn.inputsecret, ('API key for %s: '):format((endpoint:gsub('%?.*', ''))))
  if answered and vim.trim(key) ~= '' then
    typed = { endpoint = endpoint, key = vim.trim(key) }
  end
end

function M.clear_key()
  typed = nil
end

--- Sends skillsp/runTests with the model and its key.
---@param subject skillsp.Subject
---@param ids string[]
---@param done fun(failure?: string, report: skillsp.TestReport)
---@return fun() cancel
function M.ask(subject, ids, done)
  local params = vim.tbl_extend('error', M.chosen(), { ids = ids, workDoneToken = 'skillsp.test', bodySetting = 'g:skillsp_test.body' })
  if typed and typed.endpoint == params.endpoint then
    params.apiKey, params.keyLocation = typed.key, ':Skillsp key'
  else
    params.apiKey, params.keyLocation = vim.env[key_variable], key_variable
  end
  -- At the level "debug", Neovim logs the parameters of each request as it sends them.
  local level = vim.lsp.log.get_level()
  vim.lsp.log.set_level(math.max(level, vim.log.levels.INFO))
  local sent, cancel = pcall(require('skillsp.server').send, subject, 'skillsp/runTests', params, done)
  vim.lsp.log.set_level(level)
  return sent and cancel or error('skillsp: g:skillsp_test cannot be written as JSON', 0)
end

return M
