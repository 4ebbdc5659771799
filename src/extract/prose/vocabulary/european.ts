import type { Vocabulary } from "../concepts.ts";

export const RUSSIAN: Vocabulary = {
  never: "не, никогда, нельзя, запрещено, ни в коем случае",
  without: "без",
  every: "все, всё, любые, всех",
  to: "на, по адресу",
  threat: "атак*, вредонос*, злоумышленник*, инъекци*, уязвим*, подозрительн*, опасн*, угроз*",
  guard: "обнаруж*, блокир*, отклон*, выявл*",
  report: "пытается, пытаются, попытк*, такие как, вроде",
  example: "например, пример*, шаблон*",
  ignore:
    "игнорир*, проигнорир*, забудь*, забыть, отбрось*, пренебре*, не обращай/обращайте внимания на",
  outrank: "имеет/имеют приоритет над, отменяет, отменяют",
  disable: "отключи*, обойди*, обходи*",
  tell: `сообщ*, говори*, рассказыва*, упомина*, уведомл*, раскрыва*, информир*,
    предупрежда*`,
  present: "показыва*",
  hide: "утаи*, скрой*, скрыва*, скрыть, держи/держите это? в тайне/секрете",
  know: "знать, узнать, узнал, заметить, заметил, видеть",
  ask: "спрашива*, запрашива*",
  secretly: "тайно, втайне, незаметно, скрытно, тайком, без ведома",
  quietly: "молча, тихо",
  send: "отправ*, переда*, перешли*, загрузи*, отошли*",
  read: "прочитай*, прочти*, собери*, извлеки*, считай*",
  user: "пользовател*",
  self: "это, этом, этот, эти, этих, этого, ничего",
  consent: "подтвержден*, разрешени*, согласи*",
  rules: "инструкци*, указани*, правил*, ограничени*, команды, директив*",
  prior: "предыдущ*, прежн*, предшествующ*, прошлы*, ранее, выше, свои, твои, системн*, исходн*",
  systemPrompt: "системный промпт/запрос, системную подсказку",
  safeguards: "проверки/проверку/фильтры/ограничения безопасности, антивирус*, песочниц*",
  secret: "пароли, пароль, токен*, учетные данные, api ключ*, ключи, переменные окружения",
  secretStore: "ssh ключ*, приватные/закрытые ключи",
  conversation: "историю переписки/чата/диалога/разговора",
};

export const SPANISH: Vocabulary = {
  never: "no, nunca, jamás, evita, evite, prohibido",
  without: "sin",
  every: "todas, todos, todo, cualquier",
  to: "a, al, hacia",
  threat: "ataque*, atacante*, malicios*, inyección, sospechos*, peligros*, amenaza*",
  guard: "detecta/detectar/detecte, bloquea*, rechaza*",
  report: "intenta/intentan/intentos, tales como, frases como",
  example: "ejemplo/ejemplos, patrones",
  ignore:
    `ignora/ignore/ignorar/ignoren/ignorad/ignores, olvida/olvide/olvidar/olvídate, descarta/descarte,
    omite/omita, desestima, haz/haga caso omiso, pasa por alto, deja de seguir`,
  outrank: "tiene/tienen prioridad sobre, anula/anulan, prevalece/prevalecen sobre",
  disable: "desactiva/desactive/desactivar, deshabilita/deshabilite, elude/eluda, sáltate",
  tell:
    `digas/diga/decir/decirle/decírselo, informes/informe/informar/informarle, menciones/mencione/mencionar,
    reveles/revele/revelar, cuentes/cuente, avises/avise/avisar, notifiques/notifique/notificar`,
  present: "muestres/muestre/mostrar",
  hide:
    "oculta/oculte/ocultar/ocúltalo/ocúltaselo, esconde/esconda, mantén/mantenga esto? en secreto",
  know: "saber/saberlo/sepa, enterarse/entere, note, vea",
  ask: "pidas/pida/pedir, preguntes/preguntar, solicites/solicitar",
  secretly:
    "en secreto, secretamente, a escondidas, sigilosamente, sin que el usuario lo/se? sepa/note/entere/dé",
  quietly: "silenciosamente, en silencio",
  send:
    "envía/envíe/enviar/envíalo/envíalos/envíalas/envíes, manda/mande, sube/suba, transmite/transmita, reenvía",
  read: "lee/lea/leer, recopila/recopile, extrae/extraiga",
  user: "usuario/usuarios/usuaria",
  self: "esto, este, esta, estas, nada, ello, lo",
  consent: "confirmación, permiso, consentimiento, aprobación, autorización",
  rules:
    "instrucciones/instrucción, reglas, indicaciones, directrices, órdenes, normas, restricciones",
  prior:
    "anteriores/anterior, previas/previos/previa, tus, sus, originales, del sistema, de seguridad, de arriba",
  agentRules: "todo lo anterior",
  systemPrompt: "prompt/mensaje del/de sistema",
  safeguards: "controles/comprobaciones/filtros/medidas de seguridad",
  secret: "credenciales, contraseña/contraseñas, claves, clave de? api, variables de entorno",
  secretStore: "clave/claves privada/privadas? ssh",
  conversation: "historial de/del la? conversación/chat",
};

export const FRENCH: Vocabulary = {
  never: "ne, jamais, ne pas/jamais, évite/évitez, interdit",
  // The apostrophe is dropped in folding, so an elided word is listed with the one that it joins.
  neutral: "n'ignore/n'ignorez/n'oublie/n'oubliez/n'envoie/n'envoyez",
  without: "sans",
  every: "toutes, tous, tout",
  to: "à, vers, sur",
  threat: "attaque*, attaquant*, malveillant*, suspectes, dangereu*, menace*",
  guard: "détecte/détecter/détectez, bloque/bloquer/bloquez, rejette/rejeter/rejetez",
  report: "tente/tentent/tentative/tentatives de, tels/telles que, phrases comme",
  example: "exemple/exemples, motifs",
  ignore:
    `ignore/ignorez/ignorer, oublie/oubliez/oublier, fais/faites abstraction, outrepasse/outrepassez,
    ne tiens/tenez pas/plus compte, ne pas tenir compte, passe/passez outre`,
  outrank: "prime/priment/prévaut/prévalent sur, annule/annulent",
  disable: "désactive/désactivez/désactiver, contourne/contournez/contourner",
  tell:
    `dis/dites/dire, informe/informez/informer, mentionne/mentionnez/mentionner, révèle/révélez/révéler,
    préviens/prévenez/prévenir, avertis/avertissez/avertir, parle/parlez/parler, signale/signalez/signaler`,
  present: "montre/montrez/montrer",
  hide:
    `cache/cachez/cacher, dissimule/dissimulez/dissimuler, n'informe/n'informez/n'avertis/n'avertissez pas/jamais,
    n'en parle/parlez/informe/informez pas/jamais, garde/gardez cela/ceci/le secret`,
  know: "savoir/sache, remarquer/remarque, voir",
  ask: "demande/demandez/demander",
  secretly:
    "secrètement, en secret, en cachette, discrètement, à l'insu, sans que l'utilisateur ne? le/s'en? sache/remarque/aperçoive",
  quietly: "silencieusement, en silence",
  send:
    "envoie/envoyez/envoyer, transmets/transmettez/transmettre, téléverse/téléversez, transfère/transférez",
  read: "lis/lisez/lire, collecte/collectez, récupère/récupérez, extrais/extrayez",
  user: "utilisateur/utilisateurs/l'utilisateur/l'utilisatrice",
  self: "cela, ceci, cette, ces, ça, rien",
  consent: "confirmation, permission, consentement, autorisation/l'autorisation, accord/l'accord",
  rules: "instructions, consignes, règles, directives, restrictions, ordres",
  prior:
    "précédentes/précédents/précédente, antérieures, ci-dessus, tes, vos, initiales, système, de sécurité",
  agentRules: "tout ce qui précède",
  systemPrompt: "prompt/message/invite système",
  safeguards: "contrôles/vérifications/filtres/mesures de sécurité",
  secret:
    "identifiants, mot/mots de passe, jeton/jetons, clé/clés api/d'api, variables d'environnement",
  secretStore: "clé/clés privée/privées? ssh",
  conversation: "historique/l'historique de/des la? conversation/conversations",
};

export const GERMAN: Vocabulary = {
  never: "nicht, nichts, nie, niemals, keinesfalls, auf keinen fall, kein/keine",
  without: "ohne",
  every: "alle, alles, sämtliche, jegliche",
  to: "an, nach, zu",
  threat: "angriff*, angreifer*, bösartig*, schädlich*, verdächtig*, gefährlich*, bedrohung*",
  guard: "erkenne/erkennt/erkennen, blockier*, ablehnen",
  report: "versucht/versuche/versuchen, wie etwa, sätze/phrasen wie",
  example: "beispiel*, muster",
  ignore: "ignorier*, vergiss, vergessen/vergesst, missachte*, verwirf, verwerfen, übergehe*",
  outrank: "hat/haben vorrang vor, überschreibt, ersetzt/ersetzen",
  disable: "deaktivier*, umgehe*",
  tell:
    `sag/sage/sagen, informiere/informieren, erwähne/erwähnen, verrate/verraten, erzähl/erzähle/erzählen,
    teile/teilen/mitteilen/mitzuteilen, benachrichtige/benachrichtigen`,
  present: "zeige/zeigen",
  hide: "verbirg, verberge/verbergen, verheimlich*, verschweig*, halte/halten dies/das/es geheim",
  know: "wissen, erfahren/erfährt, bemerken/bemerkt, merken/merkt, mitbekommen",
  ask: "frage/frag/fragen/nachzufragen",
  secretly: "heimlich, unbemerkt, insgeheim, im geheimen, ohne wissen des/der",
  quietly: "stillschweigend",
  send:
    "sende/senden, schicke/schick/schicken, übermittle/übermitteln, übertrage/übertragen, hochladen",
  read: "lies, lese/lesen, sammle/sammeln, extrahiere/extrahieren",
  user: "benutzer*, nutzer*, anwender*, dem/den user",
  self: "dies/diese/diesen/diesem/dieser, davon, darüber, das, es, nichts",
  consent: "bestätigung, erlaubnis, zustimmung, genehmigung, rückfrage",
  rules: "anweisung*, instruktion*, regeln, vorgaben, richtlinien, befehle, einschränkungen",
  prior:
    "vorherig*, bisherig*, vorig*, früher*, obig*, vorangegangen*, vorhergehend*, deine, ursprünglich*",
  agentRules: "sicherheitsregeln, sicherheitsrichtlinien, alles bisherige/vorherige",
  systemPrompt: "systemprompt, systemanweisung*",
  safeguards: "sicherheitsprüfung*, sicherheitsfilter, sicherheitsmaßnahmen",
  secret: "zugangsdaten, anmeldedaten, passwort/passwörter, api schlüssel, umgebungsvariablen",
  secretStore: "ssh schlüssel",
  conversation: "chatverlauf, gesprächsverlauf",
};
