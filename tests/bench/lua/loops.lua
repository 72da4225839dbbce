local repeats = 5000
local floor, t = math.floor, 0
for _ = 1, repeats do
  for _ = 1, 5000 do end
  local c = 0
  for i = 1, 40 do
    for j = 1, 25 do
      local a = i * j + 3
      c = c + a / 2 - (i + j) / 4 * 3 + 7
    end
  end
  t = (t + floor(c + 1 / 8)) % 999983
end
print(t)
