-- Put in front of every script. ARGV[1] is a MessagePack request; binary arguments follow it.
-- Redis does not roll a script back, so nothing is written before the last check has passed:
-- until then, writes are queued for `commit`.

-- namespace.py puts two lists above this: NAMES, of the KEYS, and GUARDED, of those that must not
-- go missing.
local KEY, NUMBER = {}, {}
for index, name in ipairs(NAMES) do
  KEY[name], NUMBER[KEYS[index]] = KEYS[index], index
end
local META, TERMS, SEEN, EXPIRY, SUMS = KEY.meta, KEY.terms, KEY.seen, KEY.expiry, KEY.sums
local CLASSES, HISTOGRAM, CHANGES, UNDO = KEY.classes, KEY.histogram, KEY.changes, KEY.undo
local REPOSTS, CLAIMED = KEY.reposts, KEY.claimed
local CHUNK = 4000 -- `unpack` fails at 8,000 values
local request = cmsgpack.unpack(ARGV[1])
local queued = {}

local function refuse(code, detail)
  error({ err = 'NEWSTAG ' .. code .. ' ' .. (detail or '') })
end

local function now()
  local time = redis.call('TIME')
  return time[1] + time[2] / 1e6
end

-- Lua's own conversion keeps only 14 digits.
local function integer(number)
  return string.format('%.0f', number)
end

local function meta_number(field)
  return tonumber(redis.call('HGET', META, field) or 0)
end

local present, touched = {}, {} -- names of the keys that must exist; keys that were written to
local outdated = false -- whether the namespace has yet to be upgraded

-- Returns the namespace's method, or false if it has none yet.
local function check_namespace()
  local format, method, listed, upgrading =
    unpack(redis.call('HMGET', META, 'format', 'method', 'present', 'upgrading'))
  if format == '1' then -- it has a 0 or a 1 for each key
    for index = 1, #listed do
      present[GUARDED[index]] = listed:sub(index, index) == '1' or nil
    end
  elseif format == integer(request.format) then
    for name in listed:gmatch('%S+') do
      present[name] = true
    end
  elseif format then
    refuse('format', format)
  end
  outdated = format == '1' or upgrading

  local keys = {}
  for _, name in ipairs(GUARDED) do
    keys[#keys + 1] = (present[name] or not format) and KEY[name] or nil
  end
  if #keys > 0 and redis.call('EXISTS', unpack(keys)) ~= (format and #keys or 0) then
    refuse('damaged')
  end
  return method ~= '' and method
end

local function check_writable()
  local method = check_namespace()
  if outdated then
    refuse('outdated')
  end
  return method
end

local function read(key, fields)
  local values = {}
  for first = 1, #fields, CHUNK do
    local part = redis.call('HMGET', key, unpack(fields, first, math.min(first + CHUNK - 1, #fields)))
    for index = 1, #part do
      values[first + index - 1] = part[index]
    end
  end
  return values
end

local function queue(command, key, arguments)
  queued[#queued + 1] = { command, key, arguments }
end

local function add_to_meta(field, amount)
  local sum = meta_number(field) + amount
  if amount ~= 0 then
    queue('HSET', META, { field, integer(sum) })
  end
  return sum
end

-- While an export runs, the first old value of each field is kept for it.
local function keep_for_export(key, arguments, count, stride)
  local prefix = string.char(string.byte('0') + NUMBER[key])
  for at = 1, count, stride do
    local field = arguments[at]
    redis.call('HSETNX', UNDO, prefix .. field, redis.call('HGET', key, field) or '')
  end
end

local exporting = redis.call('HEXISTS', META, 'export') == 1

local function write(command, key, arguments, count)
  count = count or #arguments
  if exporting and key ~= META and (command == 'HSET' or command == 'HDEL') then
    keep_for_export(key, arguments, count, command == 'HSET' and 2 or 1)
  end
  for first = 1, count, CHUNK do
    redis.call(command, key, unpack(arguments, first, math.min(first + CHUNK - 1, count)))
    touched[key] = true
  end
end

local function commit()
  for _, queued_write in ipairs(queued) do
    write(unpack(queued_write))
  end
  for _, name in ipairs(GUARDED) do
    if touched[KEY[name]] then
      present[name] = redis.call('EXISTS', KEY[name]) == 1 or nil
    end
  end
  local names = {}
  for name in pairs(present) do
    names[#names + 1] = name
  end
  -- Also when nothing has changed: that is how an idle worker finds out that Redis takes writes.
  redis.call('HSET', META, 'format', integer(request.format), 'present', table.concat(names, ' '))
end
