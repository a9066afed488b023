"""The familiar forms of common English first names."""

from collections import defaultdict

# Each line is a name, and then its short forms. Those that only cut the name, as "Dan" does, need no entry.
_FAMILIES = """
abigail abby gail; albert bert bertie; alexander sandy sasha xander alec; alexandra sandra sasha lexi
alfred fred alfie; amanda mandy; andrew andy drew; angela angie; ann annie nancy; anne annie nancy
anthony tony; antonia toni; arthur artie; barbara barb babs barbie; benjamin benny benji; bernard bernie
catherine cathy kate katie kitty; charles charlie chuck chas; charlotte lottie charlie
christina tina chrissy; christine tina chrissy; christopher kit; cynthia cindy; daniel danny
david dave davy; deborah debbie debs; dennis denny; donald donnie; dorothy dot dottie dolly
edmund ned eddie; edward ted ned eddie teddy; eleanor ellie nell nora
elizabeth liz lizzie lizzy beth betty betsy bess libby lisa; eugene gene; florence flossie
frances fanny frankie; francis frank frankie; frederick freddie freddy; gabrielle gabby; gabriel gabe
geoffrey jeff; gerald jerry gerry; harold harry hal; helen nell; henry harry hank hal; herbert herbie
isabel bella izzy; isabella bella izzy; jacob jake; jacqueline jackie; james jim jimmy jamie
jennifer jenny; jeremy jerry; jessica jessie; john jack johnny; jonathan jonny; joseph joe joey
josephine josie jo; judith judy; katherine kathy kate katie kitty; kathleen kathy kate katie
kathryn kathy kate katie; kenneth kenny; lawrence larry laurie; laurence larry laurie; leonard lenny len
margaret maggie meg peggy peg marge madge; martin marty; mary molly polly; matthew matty
michael mike mick mickey mikey; nathaniel nate; nathan nate; nicholas nick nicky; nicola nicky nikki
oliver ollie; patricia patty trish tricia patsy; patrick paddy; philip pip; philippa pippa
rebecca becky becca; richard dick rick ricky richie; robert bob bobby robbie bert; ronald ronnie
rosemary rosie; samantha sammy; samuel sammy; sandra sandy; sarah sally sadie; stephen steve stevie
steven stevie; susan sue susie suzy; terence terry; teresa terry tess; theresa terry tess
theodore ted teddy; thomas tom tommy; timothy timmy; victoria vicky vicki tori; vincent vinnie
virginia ginny; walter wally; william bill billy willie willy liam; zachary zack
"""
_SHORTEST_CUT = 3
_CUT_TO_TWO_LETTERS = frozenset(("al", "ed", "jo", "di", "cy", "ty", "mo"))
# These look like cuts of longer names, and are names of their own.
_NO_CUT_BEFORE = frozenset(("a", "e", "ia", "na", "ne", "le", "la", "ina", "ine", "ette", "etta", "son"))
_FALSE_CUTS = frozenset("jack/jackie jo/john ed/edith al/alice carl/carly ben/benita".split())


def _full_names() -> dict[str, set[str]]:
    full_names = defaultdict(set)
    for family in _FAMILIES.strip().replace("\n", ";").split(";"):
        name, *short_forms = family.split()
        for form in short_forms:
            full_names[form].add(name)
    return dict(full_names)


_FULL_NAMES = _full_names()
_COMMON_NAMES = frozenset().union(*_FULL_NAMES.values())


def is_common_english_name(word: str) -> bool:
    """Whether this folded word is one of the listed first names, in its full form."""
    return word in _COMMON_NAMES


def is_nickname(short: str, name: str) -> bool:
    """Whether one folded first name is a familiar form of another: "bob" of "robert", "dan" of "daniel"."""
    if name in _FULL_NAMES.get(short, ()):
        return True
    if f"{short}/{name}" in _FALSE_CUTS:
        return False
    is_long_enough = len(short) >= _SHORTEST_CUT or short in _CUT_TO_TWO_LETTERS
    return (
        is_long_enough
        and name != short
        and name.startswith(short)
        and name[len(short) :] not in _NO_CUT_BEFORE
    )


def full_names(short: str) -> frozenset[str]:
    """Return the listed first names of which this folded word is a familiar form."""
    return frozenset(_FULL_NAMES.get(short, ()))
