"""Model-written lists of function words, for the languages whose stopwordsiso lists hold many content words."""

FUNCTION_WORDS = {
    "en": """
        a about above across after again against all almost along already also although always am among an and another
        any anyone anything are aren't around as at be because been before being below between both but by can can't
        cannot could couldn't did didn't do does doesn't doing don't dont down during each either else etc even ever
        every everyone everything few for from further get gets getting got had hadn't has hasn't have haven't having
        he he'd he'll her here hers herself him himself his how however i i'd i'll i'm i've if im in into is isn't it
        it'll its itself just let many may me might more most much must my myself neither never no nor not nothing now
        of off often on once only onto or other others our ours ourselves out over own per quite rather really rt same
        shall she she'd she'll should shouldn't since so some someone something still such than that the their theirs
        them themselves then there therefore these they they'd they'll they're they've this those though through thus
        to too toward towards under until up upon us very via was wasn't we we'd we'll we're we've were weren't what
        when where whether which while who whom whose why will with within without won't would wouldn't yet you you'd
        you'll you're you've your yours yourself yourselves
    """,
    "es": """
        al algo alguien algunas algunos algún allí ante antes aquel aqui aquí asi así aunque aún cada como con contra
        cual cuando cuál cuándo cómo de del desde donde durante dónde el ella ellas ellos en entonces entre era eran
        eres es esa esas ese eso esos esta estaba estamos estar estas este esto estos estoy está están estás fue fueron
        ha haber había hacia han hasta hay hemos la las le les lo los mas me mi mientras mis misma mismo mucha muchas
        mucho muchos muy más mí nada nadie ni nos nosotros nuestra nuestras nuestro nuestros nunca os otra otras otro
        otros para pero poco por porque puede pueden pues que quien quienes quién qué se según ser será si sido siempre
        sin sino sobre solo somos son soy su sus sí sólo tambien también tan tanto te tenemos tener tengo ti tiene
        tienen toda todas todo todos tras tu tus tú un una unas uno unos usted ustedes va vamos van voy ya yo él
    """,
    "pt": """
        ainda algo alguma alguns alguém antes ao aos aquela aquele aqui aquilo as assim até aí cada com como contra da
        das de dela dele deles depois desde dessa desse desta deste do dos ela elas ele eles em entre então era essa
        essas esse esses esta estamos estava este estou está estão eu foi foram há isso isto já lhe lá mais mas me mesmo
        meu meus mim minha minhas muita muito muitos na nada nas nem nessa nesse nesta neste ninguém nos nossa nosso num
        numa nunca não nós onde os ou outra outro outros para pela pelas pelo pelos pode por porque pra qual quando que
        quem se sem sempre ser será seu seus sobre sou sua suas são só também te tem temos tenho ter teu tinha toda
        todas todo todos tu tua tudo tá tão têm um uma vai vamos você vocês vou
    """,
    "fr": """
        ai ainsi alors après au aucun aussi autre autres aux avait avant avec avez avoir avons ce cela celle celui ces
        cet cette ceux chaque chez comme contre dans de depuis des donc dont du déjà dès elle elles en encore entre es
        est et eux fait faut ici il ils jamais je la le les leur leurs lors lui là ma mais me mes moi moins mon même ne
        ni nos notre nous ont ou où par parce pas pendant peu peut plus pour pourquoi quand que quel quelle quelque
        quelques qui quoi rien sa sans se selon sera ses si soit sommes sont sous suis sur ta te tes toi ton toujours
        tous tout toute toutes trop très tu un une va vers vos votre vous ça étaient était été êtes être
    """,
    "de": """
        ab aber alle allen alles als also am an andere anderen auch auf aus bei beim bereits bin bis bist da dabei dafür
        damit dann das dass dazu dein deine dem den denn der des dich die dies diese diesem diesen dieser dieses dir
        doch dort du durch ein eine einem einen einer eines er es etwas euch für gegen habe haben hast hat hatte hier
        ich ihm ihn ihnen ihr ihre ihren im immer in ins ist ja jede jeder jetzt kann kein keine können mal mehr mein
        meine mich mir mit muss müssen nach nicht nichts noch nun nur ob oder ohne schon sehr sein seine seinen seit
        sich sie sind so soll um und uns unser unsere unter viel viele vom von vor war waren warum was weil wenn wer
        werden wie wieder wir wird wo wurde wurden würde zu zum zur zwischen über
    """,
    "it": """
        abbiamo ad agli ai al alla alle allo altra altri altro anche ancora avere aveva che chi ci ciò come con contro
        così cui da dai dal dalla degli dei del della delle dello di dopo dove ed era erano essere fra già gli ha hai
        hanno ho il io la le lei li lo loro lui ma mai me mi mia miei mio molto ne negli nei nel nella nelle niente noi
        non nostra nostro ogni per perché però più poi può quale quando quanto quella quelli quello questa queste questi
        questo qui quindi sarà se sei sempre senza si sia siamo solo sono sta stata stato su sua sue sui sul sulla suo
        suoi te ti tra tu tua tuo tutta tutte tutti tutto un una uno vi voi
    """,
}
