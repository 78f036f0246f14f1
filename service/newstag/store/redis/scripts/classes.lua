-- Put in front of the scripts that change class sums.
-- A term's row in SUMS is its class numbers, a byte each, and then their sums as doubles.

local CELL_BYTES = 9
local CHANGES_KEPT, CHANGE_BYTES = 128, 128 * 1024
local find, sub, pack, unpack_numbers = string.find, string.sub, struct.pack, struct.unpack

local function new_class(number, articles, total)
  return { number = number, byte = string.char(number), articles = articles, total = total, moves = {} }
end

-- The classes by label and by number, and how many there are.
local function load_classes()
  local by_label, by_number = {}, {}
  local stored = redis.call('HGETALL', CLASSES)
  for at = 1, #stored, 2 do
    local class = new_class(struct.unpack('<ddd', stored[at + 1]))
    by_label[stored[at]], by_number[class.number] = class, class
  end
  return by_label, by_number, #stored / 2
end

local function move_sum(class, before, after, histograms)
  class.total = class.total + after - before
  if histograms then
    class.moves[before] = (class.moves[before] or 0) - 1
    class.moves[after] = (class.moves[after] or 0) + 1
  end
end

-- Formats for `pack`, by how many bytes of a row stay as they are. Making a string is what takes
-- the time, and these spare the pieces of a row.
local function formats(rest)
  return setmetatable({}, {
    __index = function(made, kept)
      made[kept] = '<c' .. kept .. rest
      return made[kept]
    end,
  })
end
local WITH_CLASS, WITH_SUM = formats('Bc0d'), formats('dc0')

local function add_to_row(row, class, amount, histograms)
  local width, position = #row / CELL_BYTES, row ~= '' and find(row, class.byte, 1, true)
  if not position or position > width then
    if amount <= 0 then
      return row
    end
    move_sum(class, 0, amount, histograms)
    if width == 0 then
      return pack('<Bd', class.number, amount)
    end
    return pack(WITH_CLASS[width], row, class.number, sub(row, width + 1), amount)
  end
  local kept = width + 8 * position - 8
  local before, rest = unpack_numbers('<d', row, kept + 1)
  if before + amount <= 0 then
    move_sum(class, before, 0, histograms)
    return sub(row, 1, position - 1) .. sub(row, position + 1, kept) .. sub(row, rest)
  end
  move_sum(class, before, before + amount, histograms)
  return pack(WITH_SUM[kept], row, before + amount, position < width and sub(row, rest) or '')
end

local function save_classes(by_label)
  for label, class in pairs(by_label) do
    queue('HSET', CLASSES, { label, struct.pack('<ddd', class.number, class.articles, class.total) })
    for sum, terms in pairs(class.moves) do
      if sum > 0 and terms ~= 0 then
        local field = class.number .. ':' .. integer(sum)
        terms = terms + (redis.call('HGET', HISTOGRAM, field) or 0)
        if terms > 0 then
          queue('HSET', HISTOGRAM, { field, integer(terms) })
        else
          queue('HDEL', HISTOGRAM, { field })
        end
      end
    end
  end
end

-- Tells workers which rows to drop from their caches. A worker that does not find its last
-- version in the list drops them all, which is also the cheaper way after a large change.
local function announce(terms)
  local listed = table.concat(terms, '\n')
  if #listed > CHANGE_BYTES then
    queue('LPUSH', CHANGES, { request.version })
    queue('LTRIM', CHANGES, { 0, 0 })
  else
    queue('LPUSH', CHANGES, { request.version .. listed })
    queue('LTRIM', CHANGES, { 0, CHANGES_KEPT - 1 })
  end
end
