import type { ErrorCode } from "../../client/index.ts";
import type { Phrase, Phrases } from "./speech.ts";

const SESSION_OVER: Phrase = [
  "Your session has ended. Open the game again from your casino.",
  "Ihre Sitzung ist beendet. Öffnen Sie das Spiel erneut über Ihr Casino.",
  "La sessione è terminata. Riapri il gioco dal tuo casinò.",
  "Tu sesión ha terminado. Abre el juego de nuevo desde tu casino.",
];

const NOT_ACCEPTED: Phrase = [
  "That was not accepted, and nothing has changed. Check it and try again.",
  "Das wurde nicht angenommen, nichts hat sich geändert. Bitte prüfen und erneut versuchen.",
  "La richiesta non è stata accettata e nulla è cambiato. Controlla e riprova.",
  "No se ha aceptado y nada ha cambiado. Revísalo e inténtalo de nuevo.",
];

const NO_ANSWER: Phrase = [
  "The server gave no clear answer. See how things stand before you try again.",
  "Der Server hat nicht eindeutig geantwortet. Prüfen Sie den Stand, bevor Sie es erneut versuchen.",
  "Il server non ha dato una risposta chiara. Controlla la situazione prima di riprovare.",
  "El servidor no ha dado una respuesta clara. Comprueba la situación antes de reintentarlo.",
];

export const REFUSALS: Phrases<ErrorCode> = {
  unauthenticated: SESSION_OVER,
  "token-expired": SESSION_OVER,
  "invalid-request": NOT_ACCEPTED,
  "payload-too-large": NOT_ACCEPTED,
  "idempotency-key-reused": NOT_ACCEPTED,
  "reference-reused": NOT_ACCEPTED,
  "try-again": NO_ANSWER,
  "internal-error": NO_ANSWER,
  unreachable: NO_ANSWER,
  unexpected: NO_ANSWER,
  forbidden: [
    "That is not allowed here.",
    "Das ist hier nicht erlaubt.",
    "Qui non è consentito.",
    "Eso no está permitido aquí.",
  ],
  "not-found": [
    "That table or round does not exist.",
    "Diesen Tisch oder diese Runde gibt es nicht.",
    "Questo tavolo o questa mano non esiste.",
    "Esa mesa o ronda no existe.",
  ],
  "wrong-phase": [
    "The round has moved on, so that is no longer possible.",
    "Die Runde ist schon weiter, das geht nicht mehr.",
    "La mano è andata avanti: non è più possibile.",
    "La ronda ha avanzado y eso ya no es posible.",
  ],
  "not-your-turn": [
    "It is not your turn yet.",
    "Sie sind noch nicht am Zug.",
    "Non è ancora il tuo turno.",
    "Todavía no es tu turno.",
  ],
  "timed-out": [
    "That came too late: the clock had already decided.",
    "Das kam zu spät: Die Uhr hatte schon entschieden.",
    "Troppo tardi: il tempo era già scaduto.",
    "Demasiado tarde: el reloj ya había decidido.",
  ],
  "round-in-progress": [
    "The cards are out. Wait until this round has ended.",
    "Die Karten sind ausgeteilt. Warten Sie das Ende der Runde ab.",
    "Le carte sono già state date. Attendi la fine della mano.",
    "Las cartas ya están repartidas. Espera a que termine la ronda.",
  ],
  "no-bet": ["Place an ante first.", "Setzen Sie zuerst ein Ante.", "Prima punta l’ante.", "Primero apuesta el ante."],
  "no-previous-bet": [
    "There is no earlier bet to repeat at this table.",
    "An diesem Tisch gibt es keinen früheren Einsatz.",
    "A questo tavolo non c’è una puntata da ripetere.",
    "En esta mesa no hay una apuesta anterior que repetir.",
  ],
  "not-seated": ["Take a seat first.", "Nehmen Sie zuerst Platz.", "Prima siediti al tavolo.", "Primero toma asiento."],
  "already-seated": [
    "You already have a seat at this table.",
    "Sie haben an diesem Tisch schon einen Platz.",
    "Hai già un posto a questo tavolo.",
    "Ya tienes un asiento en esta mesa.",
  ],
  "seat-taken": [
    "That seat is taken.",
    "Dieser Platz ist besetzt.",
    "Quel posto è occupato.",
    "Ese asiento está ocupado.",
  ],
  "table-full": [
    "Every seat is taken.",
    "Alle Plätze sind besetzt.",
    "Tutti i posti sono occupati.",
    "Todos los asientos están ocupados.",
  ],
  "commitment-changed": [
    "A new deck is in use, so nothing was staked. Bet again.",
    "Es gilt ein neues Deck, daher wurde nichts gesetzt. Bitte erneut setzen.",
    "È in uso un nuovo mazzo, quindi nulla è stato puntato. Punta di nuovo.",
    "Hay una baraja nueva, así que no se apostó nada. Vuelve a apostar.",
  ],
  "round-changed": [
    "This round has moved on.",
    "Diese Runde ist inzwischen weitergegangen.",
    "Questa mano è andata avanti.",
    "Esta ronda ha avanzado.",
  ],
  "already-voided": [
    "This round has been voided.",
    "Diese Runde wurde annulliert.",
    "Questa mano è stata annullata.",
    "Esta ronda se ha anulado.",
  ],
  "game-disabled": [
    "This game is closed for now. Open rounds can be finished.",
    "Dieses Spiel ist derzeit geschlossen. Offene Runden können beendet werden.",
    "Questo gioco al momento è chiuso. Le mani aperte si possono concludere.",
    "Este juego está cerrado por ahora. Las rondas abiertas se pueden terminar.",
  ],
  "table-closed": [
    "This table is closed. A hand in play can be finished.",
    "Dieser Tisch ist geschlossen. Eine laufende Hand kann beendet werden.",
    "Questo tavolo è chiuso. Una mano in corso si può concludere.",
    "Esta mesa está cerrada. La mano en juego se puede terminar.",
  ],
  suspended: [
    "The casino has suspended your account. Ask its support why.",
    "Das Casino hat Ihr Konto gesperrt. Den Grund nennt Ihnen der Kundendienst.",
    "Il casinò ha sospeso il tuo conto. Chiedi il motivo all’assistenza.",
    "El casino ha suspendido tu cuenta. Pregunta el motivo a su servicio de atención.",
  ],
  "platform-wallet": [
    "Your money is kept by your casino. Use its cashier.",
    "Ihr Geld liegt bei Ihrem Casino. Nutzen Sie dessen Kasse.",
    "Il tuo denaro è custodito dal casinò. Usa la sua cassa.",
    "Tu dinero lo guarda tu casino. Usa su caja.",
  ],
  "rate-limited": [
    "That was too many requests. Wait a moment and try again.",
    "Das waren zu viele Anfragen. Warten Sie kurz und versuchen Sie es erneut.",
    "Troppe richieste. Attendi un momento e riprova.",
    "Demasiadas solicitudes. Espera un momento e inténtalo de nuevo.",
  ],
  "insufficient-funds": [
    "There is not enough money for that.",
    "Dafür reicht das Geld nicht.",
    "I fondi non sono sufficienti.",
    "No hay fondos suficientes.",
  ],
  "above-maximum": [
    "That is above the maximum.",
    "Das liegt über dem Maximum.",
    "È oltre il massimo.",
    "Eso supera el máximo.",
  ],
  "too-many-changes": [
    "That is too many changes for one round. Play on as things stand.",
    "Das sind zu viele Änderungen für eine Runde. Spielen Sie so weiter.",
    "Troppe modifiche per una sola mano. Continua così.",
    "Son demasiados cambios para una ronda. Sigue jugando así.",
  ],
  "currency-mismatch": [
    "That is in another currency than yours.",
    "Dort gilt eine andere Währung als Ihre.",
    "Lì si gioca in una valuta diversa dalla tua.",
    "Ahí se juega con una moneda distinta de la tuya.",
  ],
  "limit-reached": [
    "This round could pass one of your limits.",
    "Diese Runde könnte eines Ihrer Limits überschreiten.",
    "Questa mano potrebbe superare uno dei tuoi limiti.",
    "Esta ronda podría superar uno de tus límites.",
  ],
  excluded: [
    "You are excluded from play.",
    "Sie sind vom Spiel ausgeschlossen.",
    "Sei escluso dal gioco.",
    "Estás excluido del juego.",
  ],
  "too-fast": [
    "Wait a moment before the next round.",
    "Warten Sie kurz bis zur nächsten Runde.",
    "Attendi un momento prima della prossima mano.",
    "Espera un momento antes de la próxima ronda.",
  ],
};

/** Follows a refusal's sentence when the server gave the figures. */
export const FIGURES = {
  funds: [
    "It needs {needed}, and you have {available}.",
    "Nötig sind {needed}, Sie haben {available}.",
    "Servono {needed} e hai {available}.",
    "Hacen falta {needed} y tienes {available}.",
  ],
  maximum: ["The most is {maximum}.", "Erlaubt sind {maximum}.", "Il massimo è {maximum}.", "El máximo es {maximum}."],
  limit: [
    "{kind} {period}: {remaining} left until {time}.",
    "{kind} {period}: noch {remaining} bis {time}.",
    "{kind} {period}: restano {remaining} fino al {time}.",
    "{kind} {period}: quedan {remaining} hasta el {time}.",
  ],
  atRisk: [
    "A round counts with the most that it can stake: {needed}.",
    "Eine Runde zählt mit ihrem höchstmöglichen Einsatz: {needed}.",
    "Una mano conta per la sua puntata massima possibile: {needed}.",
    "Una ronda cuenta por lo máximo que puede apostarse en ella: {needed}.",
  ],
  until: ["This lasts until {time}.", "Das gilt bis {time}.", "Vale fino al {time}.", "Dura hasta el {time}."],
} satisfies Phrases;
