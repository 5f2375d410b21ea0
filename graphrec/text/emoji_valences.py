"""How positive each emoji is, on the -4 to 4 scale of VADER's words. The table is model-written; others are neutral."""

_BY_VALENCE = {
    3.0: "😍🥰😘😻🤩🥳❤♥💕💖💗💘💙💚💛💜🧡🤍💓💞💝🫶🎉🎊😁😄😃😊☺",
    2.0: "😀😆😂🤣😹😸😺🙂😇😋😎🤗😚😙😗😽👍👏🙌👌💪💯✨🌟⭐🏆🥇🎁🎂🎈💐🌹🌈🥂🍾❣💃🕺🤘🤝✌",
    1.0: "😉😌😛😜😝🤪😅🤓🤭🙏🔥✅✔☀🌞🌸🌺🌻🍀💋🤞🤙👊✊🚀🍻🥹🫡",
    -1.0: "😐😑😕🫤😬😴🥱😪😓😳🤨😷🙃😶⚠❌🚫📉🤦🤡",
    -2.0: "🙄😒😔😟🙁☹😞😣😖😫😩😢😭😥😰😨😱😧😦😿🙀🤒🤕😤👎💩🤥☠",
    -3.0: "😡😠🤬👿😾🤮🤢💔🖕",
}
EMOJI_VALENCES = {emoji: valence for valence, listed in _BY_VALENCE.items() for emoji in listed}
