local repeats = 600
local t = 0
for _ = 1, repeats do
  local c = 0
  for j = 0, 15 do
    local b = j * .1437 - 1.083
    for i = 0, 31 do
      local a, x, y, k = i * .0853 - 2.017, 0, 0, 0
      repeat
        local u, v = x * x, y * y
        if u + v > 4 then break end
        y = 2 * x * y + b
        x = u - v + a
        k = k + 1
      until k >= 32
      c = c + k
    end
  end
  t = (t + c) % 999983
end
print(t)
