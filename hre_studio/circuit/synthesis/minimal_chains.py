"""Written by scripts/minimal_circuits.py. Do not edit."""

CHAINS = """
fcfe01 fc0302 fc03 fa0504 fa05
88f807ee06 88f807 880f08 880fee119909 0f0a
5544f40b 0f0c 3322f20d ee0f0e 0f
ee1110 ee11 a0ec13fa12 a0ec13 c0ea15fc14
c0ea15 fcfea8c0e81716 c0eafce817 eee01f88f818 880f08ee1119
eefae01f1a a05544e41b eefce01f1c c03322e21d eefee01f1e
eee01f a03320 a033fa05a521 3322 5550dc23
fac837a0ec24 a03320fa0525 faeec83726 fa55ddd827 fca8c03f28
fcfea85756c0d629 c03f2a c055d5fcd42b a0c03fec2c 332220f20d2d
eec03f2e 55ddd02f 3330 0f0ace31 fa3332
33 fafcc83734 c00f0aca35 fafec83736 fac837
88c03ff838 0f0a08ce3139 fac03f3a 55f5c43b fcc03f3c
fc55fdc03f3d fafec03f3e c03f c05540 c055fc03c341
fca857c0ea42 c05540fc0343 5544 3330ba45 fceea85746
fc33bbb847 fac8a05f48 fafec83736a0b649 c0a05fea4a 33bbfbb04f4b
a05f4c a033b3fab24d eea05f4e 33bbb04f 5550
0f0cae51 fcfaa85752 fc0fafac53 fc5554 55
fcfea85756 fca857 88a05ff858 0f0c08ae5159 faa05f5a
fa33fba05f5b fca05f5c 33f3a25d fcfea05f5e a05f
eee0887760 eefee01f1e889e61 c08877ea62 0fafef8c7363 a08877ec64
0fcfef8a7565 ee887766 ee0fef887767 c080ea7f6afc68 c0fc03c382eb7d69
c080ea7f6a c080ea1595fc946b a080ec7f6c a080ec1393fa926d c080ee7f6e
ee0f8877666f 887770 880f8fee8e71 fa887772 0faf8c73
fc887774 0fcf8a75 fcfe887776 8877 8880f87f78
8880f80787ee8679 c080fa7f7a fa33a05f5a7b a080fc7f7c fc55c03f3c7d
c080ee7ffe7e c0807f c080 fcfe88018081 c0fc03c382
a080fc0383 a0fa05a584 c080fa0585 8880f80787ee86 8880f80787
88 fcfe880189 0fcf8a 88fc038b 0faf8c
88fa058d 880f8fee8e 880f8f 88ee119990 c080ee1191
a080ec1393fa92 a080ec1393 c080ea1595fc94 c080ea1595 c0fc03c382eb1496
c080eafce81797 88ee111098 88ee1199 0fcfef8a109a a088ec139b
0fafef8c109c c088ea159d eefee01f1e889e eee01f889f a0
fcfea001a1 33f3a2 a0fc03a3 a0fa0504a4 a0fa05a5
0f0c08aef7a6 88a0f807a7 fca8 fcfea801a9 fc03ab
fc0fafac fcfa05a8ad 0f0cae 0faf 33bbb0
a0ee11b1 a033b3fab2 a033b3 33bbfbb004b4 c0a0ea15b5
fafec83736a0b6 fac837a0b7 fc33bbb8 fcee11a8b9 3330ba
33bb fcc03fbfbc c0ea15fca8bd fcc03f3cbe c03fbf
c0 fafec001c1 c0fc0302c2 c0fc03c3 55f5c4
c0fa05c5 0f0a08cef7c6 88c0f807c7 fac8 fafec801c9
c00f0aca fafc03c8cb fa05cd 0f0ace 0fcf
55ddd0 c0ee11d1 332220f2dfd2 a0c0ec13d3 c055d5fcd4
c055d5 fcfea85756c0d6 fca857c0d7 fa55ddd8 faee11c8d9
faa05fdfda a0ec13fac8db 5550dc 55dd faa05f5ade
a05fdf eee0 eefee001e1 c03322e2 eefc03e0e3
a05544e4 eefa05e0e5 ee8877f7e6 88f807eee0e7 c0eafce8
fcfea801a9c0e9 c0ea c0eafc03eb a0ec a0ecfa05ed
ee ee0fef ee11f1 3322f2 33f3
5544f4 55f5 ee887766f6 8877f7 88f8
88f8ee11f9 fa fa33fb fc fc55fd
fcfe
"""
"""For each function of three switches that needs a gate, the truth tables of the gates of a
smallest circuit, two hexadecimal digits each. The last is the function itself."""
