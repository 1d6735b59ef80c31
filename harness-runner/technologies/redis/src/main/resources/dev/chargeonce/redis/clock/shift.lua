-- Ages all that the server holds. Returns the milliseconds to the next expiry or -1, whether something is about to
-- expire that should have by now, and whether one of the watched keys has an expiry.
local keysBy, entriesBy = tonumber(ARGV[1]), tonumber(ARGV[2])
local announces, hasFields = ARGV[3] == 'true', ARGV[4] == 'true'
local watched = {}
for index = 5, #ARGV do watched[ARGV[index]] = true end

local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local soonest, overdue, watchedExpires = -1, 0, 0

-- SCAN also ends the keys whose time has come, and may name a key twice.
local function keys(...)
  local found, cursor = {}, '0'
  repeat
    local page = redis.call('SCAN', cursor, 'COUNT', 1000, ...)
    cursor = page[1]
    for _, key in ipairs(page[2]) do found[key] = true end
  until cursor == '0'
  return found
end

local function age(prefix, key, at, ...)
  -- Lua's numbers cannot hold a larger one exactly, and no run gets there.
  if at < 0 or at > 1e15 then return end
  local left = at - keysBy - now
  if watched[key] then watchedExpires = 1 end
  if keysBy > 0 and announces and left < 50 then
    -- A time in the past would tell listeners 'del' and not 'expired'.
    if left < 2 then left, overdue = 2, 1 end
    redis.call(prefix .. 'PEXPIRE', key, left, ...)
  elseif keysBy > 0 then
    redis.call(prefix .. 'PEXPIREAT', key, math.max(1, at - keysBy), ...)
    if left <= 0 then return end
  end
  left = math.max(left, 1)
  if soonest < 0 or left < soonest then soonest = left end
end

local function ageFields(key)
  for _, field in ipairs(redis.call('HKEYS', key)) do
    if redis.call('HEXISTS', key, field) == 1 then
      age('H', key, redis.call('HPEXPIRETIME', key, 'FIELDS', 1, field)[1], 'FIELDS', 1, field)
    end
  end
end

local function ageEntries(key, group)
  for _, entry in ipairs(redis.call('XPENDING', key, group, '-', '+', 2147483647)) do
    -- To claim an entry that has been deleted would take it off the list.
    if #redis.call('XRANGE', key, entry[1], entry[1]) > 0 then
      redis.call('XCLAIM', key, group, entry[2], 0, entry[1], 'IDLE', entry[3] + entriesBy, 'JUSTID')
    end
  end
end

for database, expiring in string.gmatch(redis.call('INFO', 'keyspace'), 'db(%d+):keys=%d+,expires=(%d+)') do
  redis.call('SELECT', database)
  if keysBy >= 0 and expiring ~= '0' then
    for key in pairs(keys()) do age('', key, redis.call('PEXPIRETIME', key)) end
  end
  if keysBy >= 0 and hasFields then
    for key in pairs(keys('TYPE', 'hash')) do ageFields(key) end
  end
  if entriesBy > 0 then
    for key in pairs(keys('TYPE', 'stream')) do
      for _, group in ipairs(redis.call('XINFO', 'GROUPS', key)) do ageEntries(key, group[2]) end
    end
  end
end
return {soonest, overdue, watchedExpires}
