import type { Phrase, Phrases } from "./speech.ts";

export const RULES = {
  returns: ["Return to player", "Auszahlungsquote", "Ritorno al giocatore", "Retorno al jugador"],
  ofAnte: ["Of the ante", "Vom Ante", "Sull’ante", "Sobre el ante"],
  ofStaked: [
    "Of all main bets",
    "Von allen Haupteinsätzen",
    "Su tutte le puntate base",
    "Sobre las apuestas principales",
  ],
  coins: ["Coins: {coins}", "Münzen: {coins}", "Monete: {coins}", "Monedas: {coins}"],
  bestPlay: [
    "These figures are exact, for the best choice at every decision. Other choices return less.",
    "Diese Werte sind exakt und gelten bei stets bester Entscheidung. Andere Entscheidungen bringen weniger.",
    "I valori sono esatti e presuppongono sempre la scelta migliore. Altre scelte rendono meno.",
    "Las cifras son exactas y suponen siempre la mejor decisión. Otras decisiones devuelven menos.",
  ],
  keys: ["Keys", "Tasten", "Tasti", "Teclas"],
  interruptions: ["Interruptions", "Unterbrechungen", "Interruzioni", "Interrupciones"],
  abandoned: [
    "If you leave, your hand waits for you. At your own table or machine the system finishes it after {time}: it folds at the flop, checks later, and draws to your holds, or to the best hold if you chose none. A malfunction voids all pays and plays.",
    "Wenn Sie gehen, wartet Ihre Hand. Am eigenen Tisch oder Automaten beendet das System sie nach Ablauf der Frist ({time}): Es passt am Flop, schiebt danach und zieht zu Ihren gehaltenen Karten oder, ohne Wahl, zur besten Auswahl. Bei einer Störung sind alle Spiele und Auszahlungen ungültig.",
    "Se esci, la mano ti aspetta. Al tuo tavolo o alla tua macchina il sistema la conclude dopo {time}: lascia al flop, poi passa, e cambia tenendo le tue carte o, se non hai scelto, le migliori. Un malfunzionamento annulla giocate e pagamenti.",
    "Si te vas, tu mano te espera. En tu mesa o máquina el sistema la termina tras {time}: se retira en el flop, después pasa, y cambia con tus cartas retenidas o, si no elegiste, con las mejores. Un fallo anula todas las jugadas y pagos.",
  ],
  shared: [
    "At a shared table seats act in turn, against a clock. When it runs out, the system deals, folds at the flop or checks.",
    "An offenen Tischen wird reihum und auf Zeit entschieden. Läuft sie ab, gibt das System, passt am Flop oder schiebt.",
    "Ai tavoli condivisi si gioca a turno e a tempo. Allo scadere il sistema distribuisce, lascia al flop o passa.",
    "En una mesa común se juega por turnos y con reloj. Si se agota, el sistema reparte, se retira en el flop o pasa.",
  ],
} satisfies Phrases;

export const HOLDEM_STEPS: readonly Phrase[] = [
  [
    "Place an ante, and a bonus if you like. Your balance must cover three antes and the bonus. A bet under the minimum is raised to it.",
    "Setzen Sie ein Ante und auf Wunsch den Bonus. Ihr Guthaben muss drei Antes und den Bonus decken. Ein Einsatz unter dem Minimum wird darauf angehoben.",
    "Punta l’ante e, se vuoi, il bonus. Il saldo deve coprire tre ante e il bonus. Una puntata sotto il minimo viene portata al minimo.",
    "Apuesta el ante y, si quieres, el bono. Tu saldo debe cubrir tres antes y el bono. Una apuesta inferior al mínimo se eleva a este.",
  ],
  [
    "You and the dealer get two cards each from a fresh deck of 52. Fold and lose the ante, or bet twice the ante to see the flop.",
    "Sie und der Dealer erhalten je zwei Karten aus einem frischen Deck mit 52 Karten. Passen Sie und verlieren das Ante, oder setzen Sie das doppelte Ante für den Flop.",
    "Tu e il banco ricevete due carte da un nuovo mazzo di 52. Lascia e perdi l’ante, oppure punta il doppio dell’ante per vedere il flop.",
    "Tú y el crupier recibís dos cartas de una baraja nueva de 52. Retírate y pierde el ante, o apuesta el doble del ante para ver el flop.",
  ],
  [
    "Before the turn, and again before the river, check or bet one ante.",
    "Vor dem Turn und vor dem River schieben Sie oder setzen ein Ante.",
    "Prima del turn, e poi prima del river, passa o punta un ante.",
    "Antes del turn, y de nuevo antes del river, pasa o apuesta un ante.",
  ],
  [
    "The best five of seven cards win. If yours do, the flop, turn and river bets pay 1 to 1. {antePays}, and is returned on a lesser win. A tie returns them all.",
    "Die besten fünf aus sieben Karten gewinnen. Gewinnen Sie, zahlen Flop, Turn und River 1 zu 1. {antePays} und geht bei einem kleineren Gewinn zurück. Bei Gleichstand gehen alle zurück.",
    "Vincono le migliori cinque carte su sette. Se vinci, flop, turn e river pagano 1 a 1. {antePays} e viene restituita con una mano vincente inferiore. In pareggio sono tutte restituite.",
    "Ganan las mejores cinco cartas de siete. Si ganas, flop, turn y river pagan 1 a 1. {antePays} y se devuelve si ganas con menos. En caso de empate se devuelven todas.",
  ],
  [
    "The bonus pays on your two cards, whatever the result, and also after a fold.",
    "Der Bonus zahlt auf Ihre zwei Karten, unabhängig vom Ausgang und auch nach dem Passen.",
    "Il bonus paga sulle tue due carte, qualunque sia l’esito e anche se lasci.",
    "El bono paga por tus dos cartas, sea cual sea el resultado y aunque te retires.",
  ],
];

export const MACHINE_STEPS: readonly Phrase[] = [
  [
    "Insert chips. The meter shows them as credits of the coin value that you choose.",
    "Werfen Sie Jetons ein. Der Zähler zeigt sie als Kredite im gewählten Münzwert.",
    "Inserisci le fiches. Il contatore le mostra come crediti del valore che scegli.",
    "Introduce fichas. El contador las muestra como créditos del valor que elijas.",
  ],
  [
    "Bet one to five coins and deal five cards from a fresh deck of 52. Hold any of them, and draw once.",
    "Setzen Sie eine bis fünf Münzen und geben Sie fünf Karten aus einem frischen Deck mit 52 Karten. Halten Sie beliebig viele und ziehen Sie einmal.",
    "Punta da una a cinque monete e ricevi cinque carte da un nuovo mazzo di 52. Tieni quelle che vuoi e cambia una volta.",
    "Apuesta de una a cinco monedas y recibe cinco cartas de una baraja nueva de 52. Retén las que quieras y cambia una vez.",
  ],
  [
    "Every 2 is wild and makes the best-paying hand. The win goes onto the meter, and the stake is not returned on top.",
    "Jede 2 ist ein Joker und bildet die höchstbezahlte Hand. Der Gewinn geht auf den Zähler, der Einsatz kommt nicht zusätzlich zurück.",
    "Ogni 2 è un jolly e forma la mano che paga di più. La vincita va sul contatore e la puntata non viene restituita in aggiunta.",
    "Cada 2 es un comodín y forma la mano que más paga. El premio va al contador y la apuesta no se devuelve aparte.",
  ],
  [
    "Coins Out moves the meter to your balance. So does leaving the machine, or letting it stand for {idle}.",
    "Auszahlen bucht den Zähler auf Ihr Guthaben. Das geschieht auch, wenn Sie den Automaten verlassen oder {idle} nicht benutzen.",
    "Incassa sposta il contatore sul saldo. Accade anche se lasci la macchina o non la usi per {idle}.",
    "Cobrar pasa el contador a tu saldo. También ocurre si dejas la máquina o no la usas durante {idle}.",
  ],
];
