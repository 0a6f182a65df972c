"""Line art, each piece a path on a grid of 24 by 24."""


def _ring(x: float, y: float, r: float) -> str:
    return f"M{x - r} {y}a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0 {-2 * r} 0"


ICONS = {
    # Rooms.
    "armory": "M4 20L19 5V3h-2M20 20L5 5V3h2M4 15l5 5M20 15l-5 5",
    "helipad": _ring(12, 12, 10) + "M8 7v10M16 7v10M8 12h8",
    "storeroom": "M3 13h8v8H3zM13 13h8v8h-8zM8 3h8v8H8zM7 13v3M17 13v3M12 3v3",
    "security": "M2 12Q12 1 22 12Q12 23 2 12z" + _ring(12, 12, 3),
    "xray": "M3 3h18v18H3zM12 6v12M7 9h10M8 12h8M9 15h6",
    "stairs": "M2 21h5v-5h5v-5h5V6h5",
    "lobby": "M3 18h18M5 18a7 8 0 0 1 14 0M12 10V7M10 7h4M2 21h20",
    "ballroom": "M9 18V5l11-2v13M9 9l11-2" + _ring(6, 18, 3) + _ring(17, 16, 3),
    "lockdown": "M3 4h18M3 20h18M6 4v16M12 4v16M18 4v16M3 12h18",
    "infirmary": "M9 3h6v6h6v6h-6v6H9v-6H3V9h6z",
    "radio": "M12 11L7 22M12 11l5 11M9 18h6M6 3q-4 6 0 11M18 3q4 6 0 11" + _ring(12, 8, 2),
    "computer": "M3 4h18v12H3zM8 21h8M12 16v5M7 8l3 2-3 2M12 12h4",
    "breaker": "M14 2L5 14h6l-1 8 9-12h-6z",
    "jammer": "M2 12h3l3-8 4 16 4-12 2 4h4",
    "telex": "M7 11V3h10v8M3 11h18v9H3zM7 16h10M10 7h4",
    "tunnel": "M3 21V12a9 9 0 0 1 18 0v9zM8 21v-8a4 4 0 0 1 8 0v8",
    "office": "M2 9h20M4 9v11M20 9v11M13 9v8h7M16 13h1M7 9V4h4",
    "kitchen": "M4 10h16v10H4zM1 13h3M20 13h3M9 3v4M15 3v4",
    "gallery": "M3 4h18v16H3zM5 17l5-6 4 4 2-2 3 4" + _ring(16, 8, 1),
    "vault": "M3 3h18v17H3zM6 20v2M18 20v2M12 7v9M8 11.5h8" + _ring(12, 11.5, 4.5),
    "cellar": "M10 2h4v6l3 4v10H7V12l3-4zM7 15h10",
    # Cards.
    "knuckles": "M3 13q9 13 18 0" + "".join(_ring(x, 9, 2.4) for x in (4.5, 9.5, 14.5, 19.5)),
    "knife": "M3 21l5-5M6 13l5 5M8 15Q13 5 22 2Q20 11 10 17",
    "garrote": "M4 15v7M20 15v7M4 18C26 10 16 2 12 2S-2 10 20 18",
    "neutral": _ring(12, 12, 10) + "M8 16h8M9 9v1M15 9v1",
    "friendly": _ring(12, 12, 10) + "M7 14q5 6 10 0M9 9v1M15 9v1",
    "spy": "M2 11h20M6 11l2-8 4 2 4-2 2 8M11 17h2" + _ring(7.5, 17, 3) + _ring(16.5, 17, 3),
    "hidden-weapon": "M2 7h20v5h-9l-2 8H6l2-8H2zM13 12v3h3l1-3",
    "vest": "M7 2l5 6 5-6 2 1v6l2 2v11H3V11l2-2V3zM12 8v14",
    "first-aid": "M2 7h20v14H2zM8 7V3h8v4M12 10v8M8 14h8",
    "key": _ring(7, 16, 5) + "M11 13L21 3M17 7l3 3M14 10l2 2",
    "contraband": "M6 4h12l4 6-10 12L2 10zM2 10h20M9 10l3 12 3-12",
    "goggles": _ring(7, 13, 4) + _ring(17, 13, 4) + "M11 12h2M3 12Q12-2 21 12",
    "bomb": _ring(10, 14, 8) + "M15 8l3-3h3M21 1v1",
    "code-breaker": "M4 2h16v20H4zM7 5h10v4H7zM8 13h1M12 13h0M15 13h1M8 18h1M12 18h0M15 18h1",
    "briefcase": "M2 7h20v14H2zM8 7V3h8v4M2 13h20M12 12v3",
    "dossier": "M2 4h8l2 3h10v14H2zM6 13h12M6 17h7",
    "letter": "M2 5h20v14H2zM2 5l10 8 10-8",
    "floppy": "M3 3h15l3 3v15H3zM7 3v6h9V3M7 21v-7h10v7",
    "microfilm": "M3 3h18v18H3zM7 3v18M17 3v18M3 8h4M3 16h4M17 8h4M17 16h4M7 12h10",
    "atom": "M4 4C9-1 25 15 20 20S-1 9 4 4M20 4C15-1-1 15 4 20S25 9 20 4M12 12h0",
    "physics": "M4 3h5v10a3 3 0 0 0 6 0V3h5v10a8 8 0 0 1-16 0zM4 8h5M15 8h5",
    "chemistry": "M8 2h8M10 2v7L3 21h18L14 9V2M7 15h10",
    "space": "M12 1Q19 8 16 17H8Q5 8 12 1zM8 13l-4 7 4-3M16 13l4 7-4-3M12 20v3" + _ring(12, 9, 1.5),
    # Marks.
    "sun": _ring(12, 12, 4) + "M12 1v4M12 19v4M1 12h4M19 12h4M4 4l3 3M17 17l3 3M4 20l3-3M17 7l3-3",
    "lock": "M5 11h14v11H5zM8 11V7a4 4 0 0 1 8 0v4M12 15v3",
    "helicopter": "M6 4h17M14 4v4M1 8v5M1 11h8q1-3 5-3 8 0 8 6 0 3-6 3-7 0-7-6M15 17v3M9 20h14",
    "guard": "M12 2l9 3v7q0 7-9 10-9-3-9-10V5zM12 7v6M12 17h0",
    "star": "M12 2l3 7 7 .5-5.5 5 2 7.5-6.5-4-6.5 4 2-7.5L2 9.5 9 9z",
    "hideout": "M2 12L12 3l10 9M5 10v11h14V10M10 21v-6h4v6",
    "embassy": "M2 9L12 2l10 7zM2 22h20M5 12v7M10 12v7M14 12v7M19 12v7",
    "pyramid": "M12 2L23 21H1zM7 15q5-5 10 0-5 5-10 0M12 15h0",
}
