local repeats = 2000
local floor, t = math.floor, 0
local c, x, s
local function step()
  x = x * 141 + 19
  x = x - floor(x / 4096) * 4096
end
local function one()
  c = c + 1
  if x >= 1500 then s = 2 end
end
local function two()
  c = c + 3
  s = 3
  if x <= 1000 then s = 1 end
end
local function three()
  step()
  c = c + 7
  if x >= 2048 then s = 4 end
end
local function four()
  c = c + 11
  s = 1
  if x >= 3000 then s = 2 end
end
for _ = 1, repeats do
  c, x, s = 0, 1, 1
  local n = 0
  repeat
    step()
    if s == 1 then one() elseif s == 2 then two() elseif s == 3 then three() else four() end
    n = n + 1
  until n >= 1500
  t = (t + c) % 999983
end
print(t)
