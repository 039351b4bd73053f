-- The Skills view: the skills by root and plugin, with their verdicts and problems.
local render = require('skillsp.render')
local server = require('skillsp.server')
local subjects = require('skillsp.subject')

local M = {}

--- A row in the answer to skillsp/tree.
---@class skillsp.Node
---@field id string
---@field kind string
---@field label string
---@field detail string
---@field tooltip string
---@field status? 'listed'|'hidden'|'shadowed'|'skipped'
---@field uri? string
---@field covers? string
---@field notListed integer
---@field hasCause? boolean a file here keeps something from being listed
---@field children skillsp.Node[]

local groups = { root = true, plugin = true }
local tones = { hidden = 'faint', shadowed = 'warning', skipped = 'error' }

--- Returns a function that gives the node of a file, or of the nearest folder above it.
---@param top skillsp.Node
---@return fun(path: string): skillsp.Node?
local function finder(top)
  local covered = {}
  local function add(node)
    if node.covers then
      covered[subjects.path_of(node.covers)] = node
    end
    vim.iter(node.children):each(add)
  end
  add(top)
  return function(path)
    return covered[path] or covered[vim.iter(vim.fs.parents(path)):find(function(dir) return covered[dir] end)]
  end
end

--- Counts the errors and the warnings in and below each node.
---@param top skillsp.Node
---@param node_of fun(path: string): skillsp.Node?
---@return table<skillsp.Node, integer[]>
local function count_problems(top, node_of)
  local counts = vim.defaulttable(function() return { 0, 0 } end)
  for _, d in ipairs(vim.diagnostic.get(nil, { severity = { min = vim.diagnostic.severity.WARN } })) do
    local subject = d.source == 'skillsp' and vim.api.nvim_buf_is_valid(d.bufnr) and subjects.of_buffer(d.bufnr)
    local node = subject and node_of(subjects.path_of(subject.uri))
    if node then
      counts[node][d.severity] = counts[node][d.severity] + 1
    end
  end
  local function sum(node)
    for _, child in ipairs(node.children) do
      sum(child)
      counts[node] = { counts[node][1] + counts[child][1], counts[node][2] + counts[child][2] }
    end
  end
  sum(top)
  return counts
end

---@param node skillsp.Node
---@param errors integer
---@param warnings integer
---@return skillsp.Phrase[]
local function line_of(node, errors, warnings)
  return {
    { text = #node.children == 0 and '  ' or '' },
    { text = node.label, tone = tones[node.status] },
    { text = errors > 0 and ' E' .. errors or '', tone = 'error' },
    { text = warnings > 0 and ' W' .. warnings or '', tone = 'warning' },
    { text = node.detail ~= '' and '  ' .. node.detail or '', tone = 'faint' },
  }
end

---@param top skillsp.Node
---@param path? string of the open file
---@param only_not_listed boolean
---@return skillsp.Row[], string
local function rows_of(top, path, only_not_listed)
  local node_of = finder(top)
  local current, counts = path and node_of(path), count_problems(top, node_of)
  local function shows(node)
    if node.hasCause then
      return true
    elseif only_not_listed then
      return node.notListed > 0 or node.kind == 'verdict'
    end
    return node.kind ~= 'file' or counts[node][1] + counts[node][2] > 0
  end
  local function rows_below(parent)
    local of_kind = vim.iter(parent.children):fold({}, function(sum, node)
      sum[node.kind] = (sum[node.kind] or 0) + 1
      return sum
    end)
    return vim.iter(parent.children):filter(shows):map(function(node)
      local is_group = groups[node.kind]
      -- The filtered tree is folded apart from the whole one.
      local row = { key = tostring(only_not_listed) .. node.id, value = node, heading = is_group, current = node == current }
      row.lines, row.children = { line_of(node, unpack(counts[node])) }, rows_below(node)
      if #node.children > 0 then
        local leads_to_answer = only_not_listed and (is_group or node.kind == 'outside' and node.hasCause)
        row.folded = not (leads_to_answer or is_group and of_kind[node.kind] == 1)
      end
      return row
    end):totable()
  end
  local rows = rows_below(top)
  if #rows == 0 then
    local is_filtered = only_not_listed and #top.children > 0
    rows = { render.note(is_filtered and 'Every skill is listed.\nf shows all skills.' or 'There are no skills here yet.\n:Skillsp new creates one.') }
  end
  return rows, vim.trim((only_not_listed and 'Skills that are not listed  ' or 'Skills  ') .. top.detail)
end

--- Returns a key's action for a row that has a file.
---@param act fun(subject: skillsp.Subject)
---@return fun(view: skillsp.View, node?: skillsp.Node)
local function on_file(act)
  return function(view, node)
    if node and node.uri then
      act(vim.tbl_extend('error', subjects.of_uri(node.uri), { client_id = view.subject.client_id }))
    end
  end
end

---@param subject skillsp.Subject
---@param only_not_listed boolean
function M.open(subject, only_not_listed)
  local pages = require('skillsp.pages')
  require('skillsp.view').open({
    name = 'skills',
    subject = subject,
    place = 'sidebar',
    follows = true,
    redraws_on = { 'DiagnosticChanged' },
    ask = function(view, done) server.send(view.subject, 'skillsp/tree', subjects.params(view.subject), done) end,
    rows = function(top, view) return rows_of(top, subjects.path(view.subject), only_not_listed) end,
    keys = {
      ['<CR>'] = function(view, node)
        if node and node.uri and not groups[node.kind] then
          require('skillsp.windows').follow(node)
        else
          view:toggle()
        end
      end,
      e = on_file(function(file) pages.open('explain', file) end),
      a = on_file(pages.audit),
      K = function(_, node)
        if node and node.tooltip ~= '' then
          local buf = vim.lsp.util.open_floating_preview(vim.tbl_map(render.plain, vim.split(node.tooltip, '\n')), '', { max_width = 80 })
          vim.bo[buf].modeline = false
        end
      end,
      f = function(view)
        only_not_listed = not only_not_listed
        view:draw()
      end,
    },
  })
end

return M
