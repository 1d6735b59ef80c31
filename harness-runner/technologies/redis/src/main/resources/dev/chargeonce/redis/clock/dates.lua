-- Goes before a script, and turns each date between the run's clock and the server's. The last argument is what has
-- been skipped, in milliseconds. It is joined into one line, so that errors keep their line numbers.
local redis = (function(real, skipped)
  local function word(value) return string.lower(tostring(value)) end
  local function digits(number) return string.format('%.0f', number) end
  local function micros()
    local time = real.call('TIME')
    return time[1] * 1000000 + time[2] + skipped * 1000
  end
  -- What is no date, or one too far off to matter, is left for the server to judge.
  local function toServer(words, at, unit, nameAt, name)
    local date = tonumber(words[at])
    if date and date > 0 and date % 1 == 0 and date * unit < 1e15 then
      words[at], words[nameAt] = digits(math.max(1, date * unit - skipped)), name
    end
  end
  local function toRun(date, unit, rounding)
    if type(date) ~= 'number' or date < 0 then return date end
    return math.floor((date + skipped + rounding) / unit)
  end
  local function idAt(words)
    local at = 3
    while true do
      local option = word(words[at])
      if option == 'maxlen' or option == 'minid' then
        at = at + ((words[at + 1] == '~' or words[at + 1] == '=') and 3 or 2)
      elseif option == 'limit' then at = at + 2
      elseif option == 'nomkstream' or option == 'keepref' or option == 'delref' or option == 'acked' then at = at + 1
      else return at end
    end
  end
  local function run(call, ...)
    local words, count = {...}, select('#', ...)
    local name = word(words[1])
    local hash = string.sub(name, 1, 1) == 'h' and 'h' or ''
    if name == 'time' and count == 1 then
      local now = micros()
      return {digits(math.floor(now / 1000000)), digits(now % 1000000)}
    elseif string.find(name, '^h?p?expireat$') then
      toServer(words, 3, string.find(name, 'pexp') and 1 or 1000, 1, hash .. 'pexpireat')
    elseif string.find(name, '^h?p?expiretime$') then
      local unit = string.find(name, 'pexp') and 1 or 1000
      local dates = call(hash .. 'pexpiretime', unpack(words, 2, count))
      if type(dates) ~= 'table' then return toRun(dates, unit, math.floor(unit / 2)) end
      for index, date in ipairs(dates) do dates[index] = toRun(date, unit, unit - 1) end
      return dates
    elseif name == 'set' or name == 'getex' or name == 'hsetex' or name == 'hgetex' then
      for at = name == 'set' and 4 or 3, count do
        local option = word(words[at])
        if option == 'fields' then break end
        if option == 'exat' or option == 'pxat' then toServer(words, at + 1, option == 'exat' and 1000 or 1, at, 'pxat') end
      end
    elseif name == 'restore' or name == 'xclaim' then
      for at = name == 'restore' and 5 or 7, count do
        if word(words[at]) == 'absttl' then toServer(words, 3, 1, 1, name) end
        if word(words[at]) == 'time' then toServer(words, at + 1, 1, 1, name) end
      end
    elseif name == 'xadd' and words[idAt(words)] == '*' then
      -- It fails if the stream is further on, and the server's own choice then follows the last id.
      words[idAt(words)] = digits(math.floor(micros() / 1000)) .. '-*'
      local id = real.pcall(unpack(words, 1, count))
      if type(id) == 'string' then return id end
      return call(...)
    end
    return call(unpack(words, 1, count))
  end
  return setmetatable({
    call = function(...) return run(real.call, ...) end,
    pcall = function(...) return run(real.pcall, ...) end}, {__index = real})
end)(redis, tonumber(table.remove(ARGV)));
local server = redis;
