local repeats = 1200
local t, n, f = 0, 3000, {}
for _ = 1, repeats do
  local c = 0
  for i = 1, n do f[i] = 1 end
  for i = 1, n do
    if f[i] ~= 0 then
      local q = i + i + 1
      local k = i + q
      while k <= n do
        f[k] = 0
        k = k + q
      end
      c = c + 1
    end
  end
  t = (t + c) % 999983
end
print(t)
