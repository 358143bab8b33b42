import type { Limit } from "../../client/index.ts";
import type { Phrases } from "./speech.ts";

export const LIMITS = {
  none: ["You have no limits.", "Sie haben keine Limits.", "Non hai limiti.", "No tienes límites."],
  kind: ["Limit on", "Limit für", "Limite su", "Límite de"],
  period: ["Period", "Zeitraum", "Periodo", "Periodo"],
  amount: ["Amount", "Betrag", "Importo", "Importe"],
  set: ["Set limit", "Limit setzen", "Imposta limite", "Fijar límite"],
  lift: ["Lift", "Aufheben", "Rimuovi", "Quitar"],
  left: [
    "{amount} left until {time}",
    "Noch {amount} bis {time}",
    "Restano {amount} fino al {time}",
    "Quedan {amount} hasta el {time}",
  ],
  player: ["Your own limit", "Ihr eigenes Limit", "Il tuo limite", "Tu propio límite"],
  perCurrency: [
    "These limits cover your play in {currency}, in every game here. A limit here closes the other currencies until they have one too.",
    "Diese Limits gelten für Ihr Spiel in {currency}, in allen Spielen hier. Ein Limit hier sperrt die anderen Währungen, bis auch sie eines haben.",
    "Questi limiti coprono il tuo gioco in {currency}, in tutti i giochi qui. Un limite qui blocca le altre valute finché non ne hanno uno anche loro.",
    "Estos límites cubren tu juego en {currency}, en todos los juegos de aquí. Un límite aquí cierra las demás monedas hasta que también tengan uno.",
  ],
  closed: [
    "{kind}: this currency is closed by the limit in {currency}.",
    "{kind}: Diese Währung ist wegen des Limits in {currency} gesperrt.",
    "{kind}: questa valuta è bloccata dal limite in {currency}.",
    "{kind}: esta moneda está cerrada por el límite en {currency}.",
  ],
  playerOpens: [
    "It opens 24 hours after you set such a limit here too.",
    "Sie wird 24 Stunden, nachdem Sie auch hier ein solches Limit setzen, freigegeben.",
    "Si sblocca 24 ore dopo che imposti un limite simile anche qui.",
    "Se abre 24 horas después de que fijes un límite así también aquí.",
  ],
  operatorOpens: [
    "The casino set that limit, and only it can open this currency.",
    "Das Casino hat dieses Limit gesetzt, und nur es kann diese Währung freigeben.",
    "Il limite è stato impostato dal casinò, e solo il casinò può sbloccare questa valuta.",
    "El casino fijó ese límite, y solo él puede abrir esta moneda.",
  ],
  onlyCurrency: [
    "These limits cover all your real-money play here, since {currency} is your only currency.",
    "Diese Limits gelten für Ihr gesamtes Echtgeldspiel hier, da {currency} Ihre einzige Währung ist.",
    "Questi limiti coprono tutto il tuo gioco con denaro vero qui, perché {currency} è la tua unica valuta.",
    "Estos límites cubren todo tu juego con dinero real aquí, ya que {currency} es tu única moneda.",
  ],
  playMoneyOnly: [
    "These limits cover play money only. Real money has limits of its own.",
    "Diese Limits gelten nur für Spielgeld. Für Echtgeld gelten eigene Limits.",
    "Questi limiti coprono solo i soldi virtuali. Il denaro vero ha limiti propri.",
    "Estos límites solo cubren el dinero ficticio. El dinero real tiene sus propios límites.",
  ],
  theseGamesOnly: [
    "For deposits and the casino’s other games, set limits with the casino.",
    "Limits für Einzahlungen und die übrigen Spiele des Casinos setzen Sie beim Casino.",
    "Per i depositi e gli altri giochi del casinò, imposta i limiti presso il casinò.",
    "Para los depósitos y los demás juegos del casino, fija los límites en el casino.",
  ],
  badWholeAmount: [
    "Type a whole amount such as 5000, without thousands separators.",
    "Geben Sie einen ganzen Betrag wie 5000 ein, ohne Tausenderpunkte.",
    "Scrivi un importo intero come 5000, senza separatori delle migliaia.",
    "Escribe un importe entero como 5000, sin separadores de miles.",
  ],
  operator: ["Set by the casino", "Vom Casino gesetzt", "Impostato dal casinò", "Fijado por el casino"],
  rises: [
    "Becomes {amount} on {time}",
    "Ab {time}: {amount}",
    "Diventa {amount} il {time}",
    "Pasa a {amount} el {time}",
  ],
  ends: ["Ends on {time}", "Endet am {time}", "Termina il {time}", "Termina el {time}"],
  delay: [
    "A stricter limit applies at once. A looser one, or lifting one, takes 24 hours.",
    "Ein strengeres Limit gilt sofort. Lockern oder Aufheben dauert 24 Stunden.",
    "Un limite più severo vale subito. Per allentarlo o rimuoverlo servono 24 ore.",
    "Un límite más estricto se aplica al instante. Relajarlo o quitarlo tarda 24 horas.",
  ],
  badAmount: [
    "Type an amount such as 50 or 12.50, without thousands separators.",
    "Geben Sie einen Betrag wie 50 oder 12,50 ein, ohne Tausenderpunkte.",
    "Scrivi un importo come 50 o 12,50, senza separatori delle migliaia.",
    "Escribe un importe como 50 o 12,50, sin separadores de miles.",
  ],
} satisfies Phrases;

export const KIND_NAMES: Phrases<Limit["kind"]> = {
  loss: ["Losses", "Verluste", "Perdite", "Pérdidas"],
  wager: ["Stakes", "Einsätze", "Puntate", "Apuestas"],
  deposit: ["Deposits", "Einzahlungen", "Depositi", "Depósitos"],
};

export const PERIOD_NAMES: Phrases<Limit["period"]> = {
  day: ["per day", "pro Tag", "al giorno", "al día"],
  week: ["per week", "pro Woche", "a settimana", "a la semana"],
  month: ["per month", "pro Monat", "al mese", "al mes"],
};

export const EXCLUSION = {
  title: ["Self-exclusion", "Selbstsperre", "Autoesclusione", "Autoexclusión"],
  length: ["Length", "Dauer", "Durata", "Duración"],
  forGood: ["For good", "Unbefristet", "Per sempre", "Para siempre"],
  understood: [
    "I understand that this blocks new rounds and deposits at once, and cannot be shortened.",
    "Mir ist klar, dass dies neue Runden und Einzahlungen sofort sperrt und nicht verkürzt werden kann.",
    "Ho capito che blocca subito nuove mani e depositi e che non può essere abbreviata.",
    "Entiendo que bloquea al instante nuevas rondas y depósitos, y que no se puede acortar.",
  ],
  exclude: ["Exclude me", "Mich sperren", "Escludimi", "Excluirme"],
} satisfies Phrases;

export const REALITY = {
  title: ["Reality check", "Realitätscheck", "Promemoria di gioco", "Recordatorio de juego"],
  time: ["Time played", "Spielzeit", "Tempo di gioco", "Tiempo de juego"],
  rounds: ["Rounds", "Runden", "Mani", "Rondas"],
  net: ["Net result", "Nettoergebnis", "Risultato netto", "Resultado neto"],
  every: ["Remind me every", "Erinnerung alle", "Ricordamelo ogni", "Recordármelo cada"],
  goOn: ["Keep playing", "Weiterspielen", "Continua a giocare", "Seguir jugando"],
  stop: ["Stop playing", "Aufhören", "Smetti di giocare", "Dejar de jugar"],
  stopped: [
    "You have stopped playing. You can close this page.",
    "Sie haben aufgehört. Sie können diese Seite schließen.",
    "Hai smesso di giocare. Puoi chiudere questa pagina.",
    "Has dejado de jugar. Puedes cerrar esta página.",
  ],
} satisfies Phrases;
