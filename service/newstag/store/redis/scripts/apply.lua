-- Adds one batch. After the blobs, ARGV has the new fingerprints, joined, and then the parts. A part
-- is some terms with what to add to them, few enough to stay in the CPU's cache from reading to
-- writing. Returns the number of articles and, for each part, the terms' new records.

local FINGERPRINT_BYTES = 16
local UNKNOWN = struct.pack('<ddd', 0, 0, 0)

local function advance_partitions()
  for index, stored in ipairs(check_progress()) do
    local partition, expected, next_offset = unpack(request.progress[index])
    if expected < 0 or stored < next_offset then
      queue('HSET', META, { 'next:' .. partition, integer(next_offset) })
    end
  end
end

local function queue_expiry(fingerprints)
  if fingerprints ~= '' then
    local sequence = add_to_meta('expiry_tail', 1) - 1
    queue('HSET', EXPIRY, { integer(sequence), struct.pack('<d', now()) .. fingerprints })
  end
end

-- Takes a class that has nothing left away from its label.
local function take_vacant(by_label, lessons)
  local in_use = {}
  for _, label in ipairs(lessons.labels) do
    in_use[label] = true
  end
  for label, class in pairs(by_label) do
    if class.articles == 0 and class.total == 0 and not in_use[label] then
      by_label[label] = nil
      queue('HDEL', CLASSES, { label })
      return class
    end
  end
end

-- All classes by label, and those of the lessons by their index there.
local function admit_labels(lessons)
  local by_label, _, known = load_classes()
  local taught = {}
  for index, label in ipairs(lessons.labels) do
    local class = by_label[label] or take_vacant(by_label, lessons)
    if not class then
      if known >= lessons.max_labels then
        refuse('conflict')
      end
      class, known = new_class(known, 0, 0), known + 1
    end
    class.articles = math.max(class.articles + lessons.articles[index], 0)
    by_label[label], taught[index - 1] = class, class
  end
  return by_label, taught
end

local small_records = {} -- most terms are rare, and can share a string that is packed once
local writes = {} -- serves every part, since a table that grows is copied again and again

-- A term's record is df, cf and the number of articles when it last occurred.
local function add_counts(part, articles)
  local terms, more_df, more_cf = part.terms, part.df, part.cf
  local records, written = redis.call('HMGET', TERMS, unpack(terms)), 0
  for index = 1, #terms do
    local record, df, cf = records[index], more_df[index], more_cf[index]
    if df > 0 then
      if record then
        local old_df, old_cf = unpack_numbers('<dd', record)
        df, cf = df + old_df, cf + old_cf
      end
      if cf < 1024 then
        record = small_records[df * 1024 + cf] or pack('<ddd', df, cf, articles)
        small_records[df * 1024 + cf] = record
      else
        record = pack('<ddd', df, cf, articles)
      end
      writes[written + 1], writes[written + 2], written = terms[index], record, written + 2
    end
    records[index] = record or UNKNOWN
  end
  write('HSET', TERMS, writes, written)
  return records
end

local function add_sums(part, records, taught, changed)
  local terms, widths, classes, amounts = part.terms, part.widths, part.classes, part.values
  local learning, count, histograms = {}, 0, request.lessons.histograms
  for index = 1, #terms do
    if widths[index] > 0 then
      learning[count + 1], count = terms[index], count + 1
    end
  end
  if count == 0 then
    return
  end
  local rows, emptied, written, cell = redis.call('HMGET', SUMS, unpack(learning)), {}, 0, 0
  count = 0
  for index = 1, #terms do
    local width = widths[index]
    if width > 0 then
      count = count + 1
      if records[index] ~= UNKNOWN then
        local row = rows[count] or ''
        for at = cell + 1, cell + width do
          row = add_to_row(row, taught[classes[at]], amounts[at], histograms)
        end
        if row == '' then
          emptied[#emptied + 1] = terms[index]
        else
          writes[written + 1], writes[written + 2], written = terms[index], row, written + 2
        end
      end
      cell = cell + width
    end
  end
  write('HSET', SUMS, writes, written)
  write('HDEL', SUMS, emptied)
  changed[#changed + 1] = table.concat(learning, '\n')
end

if check_writable() ~= request.method and request.method ~= '' then
  refuse('conflict') -- emptied or replaced since `prepare`
end
advance_partitions()
check_expected()
queue_blobs()
queue_expiry(ARGV[next_argument])
local new_articles = #ARGV[next_argument] / FINGERPRINT_BYTES
local articles = add_to_meta('articles', new_articles)
add_to_meta('from_files', request.from_files and new_articles or 0)
local lessons, by_label, taught = request.lessons, nil, nil
if lessons then
  lessons.histograms = lessons.histograms or meta_number('histograms') == 1
  by_label, taught = admit_labels(lessons)
end

-- Nothing is refused from here on.
local replies, changed = {}, {}
for index = 1, #ARGV - next_argument do
  local part = cmsgpack.unpack(ARGV[next_argument + index])
  local records = add_counts(part, articles)
  if lessons then
    add_sums(part, records, taught, changed)
  end
  replies[index] = table.concat(records)
end
if lessons then
  save_classes(by_label)
  announce(changed)
  add_to_meta('lessons', lessons.count)
  if lessons.histograms then
    queue('HSET', META, { 'histograms', 1 })
  end
end
commit()
return { articles, replies }
