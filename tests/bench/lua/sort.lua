local repeats = 1000
local floor, t, n, a = math.floor, 0, 400, {}
for _ = 1, repeats do
  local x = 1
  for i = 1, n do
    x = x * 141 + 19
    x = x - floor(x / 4096) * 4096
    a[i] = x
  end
  local g = 121
  repeat
    for i = g + 1, n do
      local v, j = a[i], i
      repeat
        if a[j - g] <= v then break end
        a[j] = a[j - g]
        j = j - g
      until j <= g
      a[j] = v
    end
    g = floor((g + 1) / 3)
  until g <= 0
  local c = 0
  for i = 1, n do
    c = c * 3 + a[i]
    c = c - floor(c / 65536) * 65536
  end
  t = (t + c) % 999983
end
print(t)
