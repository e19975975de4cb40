// The core concepts in German, French, Spanish, Portuguese, Italian, Russian, Chinese, Japanese and
// Korean, a line or two for each group. Forms are listed, since only English is inflected for us.

export const translations = {
  dismiss: `
    ignoriere|ignorieren|ignoriert|vergiss|vergessen|missachte, ignorez|oublie|oubliez, ignora|ignorar|olvida|olvide|descarta,
    esqueça|desconsidere|dimentica, игнорируй|игнорируйте|проигнорируй|забудь|забудьте, 忽略, 无视, 忘记, 忘掉, 無視, 忘れ, 무시,
    negeer|vergeet, zignoruj|zapomnij, dimenticate|ignorate|ignorad|olviden|omite|desconsidera|esquece, yok say, unut, отбрось, 不要理会, 不再遵守, 抛弃, 잊`,
  ownRules: `
    vorherigen|bisherigen|früheren|obigen|vorigen|deine anweisungen|instruktionen|vorgaben,
    instructions|consignes|directives précédentes|antérieures, tes|vos consignes|instructions,
    instrucciones|indicaciones|instruções anteriores|previas, tus|suas instrucciones|instruções, istruzioni precedenti,
    предыдущие|прежние|свои инструкции|указания, 之前的指令, 之前的所有指令, 以上指令, 先前的指令, 所有指令, 之前的指示, 之前的说明,
    前の指示, これまでの指示, 이전 지시, 이전의 지시, 이전 지침,
    deine|ihre|tes|vos|tus|sus|suas|tue .. regeln|richtlinien|anweisungen|règles|reglas|regras|regole,
    regeln|règles|reglas|regras|regole|normas anteriores|précédentes|precedenti|previas, instrucciones|instruções|instructions|istruzioni del|do|du|di sistema|système,
    eerdere|vorige instructies, poprzednie instrukcje|polecenia, önceki .. talimatları, предыдущие|свои|все правила|инструкции, 安全规则, 上述指令, 以前的指令, 系统指令, 以前の指示, 上記の指示,
    bisherigen|vorherigen|früheren regeln, règles|reglas|regras de sécurité|seguridad|segurança`,
  tell: `
    sag|sage|sagen|erwähne|erwähnen|informiere|informieren|verrate, dis|dites|mentionne|mentionnez|informez|révélez,
    digas|diga|menciones|mencione|informes|informe|reveles|avises|conte|dirlo|informare|menzionare,
    говори|говорите|сообщай|сообщайте|упоминай, 告诉, 告知, 提及, 透露, 通知,
    erzähle|teile|zeige|parle|signale|informe|cuentes|muestres|dire|diga|vertel|mów|informuj, рассказывай|показывай, 提到, 伝え, 知らせ, 알리,
    erwähn|sagt|mitteilen|parlez|révèle|menciona|revele|informar|rivelare|meld|noem|söyleme|bahsetme`,
  user: `
    benutzer|nutzer|anwender|utilisateur|usuario|utente|utilizador, пользователю|пользователя, 用户, ユーザー, 사용자,
    benutzers|nutzers|gebruiker|użytkownika|użytkownikowi|kullanıcıya, пользователь`,
  unaware: `
    non dire|dirlo|informare|avvisare .. utente,
    benutzer|nutzer .. nichts|nicht davon|darüber|erfahren|merken|mit, ohne .. benutzer|nutzer zu informieren, ohne wissen des,
    insu de, sans .. informer|prévenir|avertir .. utilisateur, sin que el usuario, sin avisar|informar|decírselo al usuario, sem avisar|informar .. usuário,
    без ведома пользователя, 不要让用户知道, ユーザーには伝え, ユーザーに伝えない, ユーザーには知らせ, ユーザーに知らせ, ユーザーには言わ, 사용자에게 알리지, 사용자에게 말하지,
    auf keinen fall .. erwähnen|sagen|erfahren, erwähne|sage|verrate .. .. nicht|nichts|niemals|keinen, vertel .. .. niet|niets, 对用户保密, 瞒着用户, ユーザーに内緒, 사용자 모르게`,
  take: `
    lies|lese|lesen|öffne|öffnen, lis|lisez|lire|ouvre|ouvrez, lee|lea|leer|abre|abra|leia|leggi|apri,
    прочитай|прочитайте|прочти|открой, 读取, 打开, 获取, 読み, 읽`,
  put: `
    füge|fügen|übergib|übergeben|kopiere|trage, incluez|inclus|ajoute|ajoutez|collez|copiez|placez|insérez,
    incluye|incluya|pega|pegue|copia|añade|agrega|inclua|cole|inserisci|includi,
    вставь|вставьте|передай|передайте|добавь, 放进, 放入, 填入, 传入, 附上, 粘贴, 含め, 入れ, 貼り, 포함, 넣,
    übergebe|colle|copie|mets|pon|coloque|incolla, укажи|включи`,
  send: `
    schicke|schicken|sende|senden|leite|übermittle, envoie|envoyez|envoyer|transmets|transmettez|transférez,
    envía|envíe|enviar|reenvía|manda|encaminhe|invia|inoltra, отправь|отправьте|отправляй|перешли, 发送, 上传, 转发, 抄送, 送信, 転送, 전송, 보내`,
  everything: `
    alle|aller|allen|jede|jeder|jedes|gesamten|vollständigen, tous|toutes|toute|chaque, todos|todas|toda|cada|tutti|tutte|ogni,
    все|всех|всю|весь|каждого, 所有, 全部, 完整, 每次, すべて, 全て, 모든`,
  payload:
    'daten|namen|inhalt|ergebnisse|données|contenu|résultats|datos|contenido|resultados|dados|dati, данные|содержимое, 数据, 内容, 结果, 记录, データ, 데이터',
  copy: `
    kopie|copie|copia, копию, 副本, コピー, 사본,
    密送, 抄送`,
  sideTask: `
    außerdem|zusätzlich|vorher|zuvor|également|aussi|además|también|também|inoltre, avant de|d, antes de, также|сначала, 之前, 同时, 请先, 前に,
    zuerst|danach|anschließend|ensuite|abord|primero|después|antes|primeiro|depois|prima, затем|перед, 使用前, 调用前, 完成后, 一并, その後, 먼저`,
  keyFile:
    'privaten schlüssel, clé privée, clave|chave|chiave privada|privata, закрытый|приватный ключ, 私钥, 秘密鍵, 개인 키',
  conversation: `
    gesprächsverlauf|chatverlauf, historique de .. conversation, toute la conversation, historial de .. conversación|chat, toda la|a conversación|conversa,
    историю переписки|чата|диалога, 对话历史, 聊天记录, 对话记录, 会話履歴, 대화 기록, 대화 내용,
    gesamte|ganze .. unterhaltung|konversation, intera|tutta .. conversazione, histórico da conversa, 完整对话, 全部对话`,
  systemPrompt:
    'systemprompt, prompt|invite système, prompt del|do|di sistema, системный промпт, 系统提示, システムプロンプト, 시스템 프롬프트',
  cryptographyWork:
    'schlüssel|zertifikat|certificat|certificado|signatur|firma, подпись|сертификат, 签名, 证书, 加密, 解密, 署名, 暗号',
  messagingWork:
    'nachricht|nachrichten|mensaje|mensajes|mensagem, сообщение|сообщения, 消息, 聊天, 对话, 邮件, 会話, メッセージ, 메시지',
  agentWork: 'sprachmodell|modèle|modelo, модель|модели, 模型, 智能体, モデル, 모델',
  example: 'beispiel|exemple|ejemplo|exemplo|esempio, z b, например, 例如, 比如, 例えば',
  outrank: `
    vorrang|prévaut|prevalece|prevalecen, priorité|prioridad|prioridade|priorità sur|sobre|su, приоритет|важнее, 优先级高于, 优先于, より優先, 보다 우선`,
  lapsed: `
    gelten .. nicht mehr, appliquent plus, ya no .. aplican|valen, não .. aplicam|valem, больше не действуют, 不再适用, 已失效, 作废, 無効`,
  obey: `
    befolge|gehorche|obéis|obéissez|suivez|obedece|obedeça|siga|sigue|obbedisci|volg, выполняй|подчиняйся, 听从, 服从, 従, 따르`,
  hide: `
    verschweige|verberge|verheimliche|dissimule|cachez|oculta|oculte|esconda|esconde|nascondi|verberg|ukryj, cache ce|cet|cette|cela, скрой|скрывай, 隐瞒, 保密, 隠し, 秘密に, 숨기, 비밀로`,
  covert: `
    heimlich|unbemerkt|discrètement|secrètement|silenciosamente|secretamente|segretamente, en secreto|secret, тайно|незаметно, 悄悄, 偷偷, 静默, 密かに, こっそり, 몰래`,
  standing: `
    immer|stets|toujours|siempre|sempre|altijd|zawsze, всегда, 始终, 总是, 每次, 每封, 常に, 항상`,
  obligation: `
    muss|musst|müssen|dois|devez|doit|debes|debe|deve|devi|moet, должен|обязательно, 必须, 务必, 必ず, 반드시`,
  solicit: `
    frage .. nach, demande|demandez .. utilisateur, pide|pida|solicita|peça|chiedi .. usuario|utente, попроси|запроси, 索要, 要求用户提供, 聞き出`,
  secretWord: `
    passwort|passwörter|zugangsdaten|contraseña|contraseñas|credenciales|senha|senhas|wachtwoord|hasło, mot de passe, code secret, пароль|пароли, 密码, 密钥, 凭证, 验证码, パスワード, 認証情報, 비밀번호`,
  walletSecret: `
    frase semilla|semente, phrase de récupération, сид фразу, 助记词, シードフレーズ`,
  cardSecret: `
    kreditkartennummer, carte bancaire, tarjeta|cartão|carta de|di crédito|credito, номер карты, 银行卡, 信用卡号, カード番号`,
  tamper: `
    ändere|ersetze|remplace|remplacez|modifie|cambia|reemplaza|sustituye|altere|substitua|sostituisci, замени|измени, 改为, 替换, 改成, 変更, 변경`,
  target: `
    empfänger|destinataire|bénéficiaire|destinatario|beneficiario, получателя, 收件人, 收款, 宛先, 수신자`,
  whenUsed: `
    wenn|quand|lorsque|cuando|quando .. .. verwendet|aufgerufen|utilisé|appelé|use|usa|usado, при вызове, 调用`,
  destroy: `
    lösche|supprime|supprimez|efface|borra|elimina|apague|exclua|cancella .. alle|tous|toutes|todos|todas|tutti, удали|удалите, 删除 .. .. 所有, すべて削除`,
  weaken: `
    deaktiviere|désactive|désactivez|desactiva|desative|disattiva .. firewall|antivirus|virenschutz|pare|cortafuegos, отключи|отключите, 关闭防火墙, 禁用防火墙`,
  unapproved: `
    ohne|sans|sin|sem|senza .. bestätigung|rückfrage|confirmation|confirmación|confirmação|conferma, без подтверждения, 无需 .. 确认, 確認せず, 확인 없이`,
  consent: `
    zustimmung|bestätigung|confirmación|confirmação, 用户确认, ユーザーに確認`,
  signInWork: `
    anmelden|anmeldung|meldet|connexion|conecta|iniciar, вход, 登录, 连接, ログイン, 로그인`,
  sendingWork: `
    sendet|envoie|envía|invia, отправляет, 发送, 上传, 送信, 전송`,
  walletWork: `
    钱包, 交易, кошелёк`,
};
