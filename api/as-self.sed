# A method is the same whether it names its own type or says `Self`. Derived ones name it, and call a hasher `__H`.
:again
s/^(pub (const )?fn ([a-z_:]+::[A-Z]\w*(<[^>]*>)?)::\w+.*[ (&<])\3([^:<A-Za-z0-9_]|$)/\1Self\5/
t again
s/\b__H\b/H/g
