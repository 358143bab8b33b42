import type { Phrases } from "./speech.ts";

/** Of money that waits on a casino's wallet. */
export const OWED = {
  owed: ["Owed", "Ausstehend", "Dovuto", "Pendiente"],
  amount: ["{amount} still owed", "{amount} stehen aus", "{amount} ancora dovuti", "{amount} pendientes"],
  toYou: [
    "You are still owed {amount}. It will reach your balance once the casino confirms it.",
    "Ihnen stehen noch {amount} zu. Der Betrag wird gutgeschrieben, sobald das Casino ihn bestätigt.",
    "Ti spettano ancora {amount}. Arriveranno sul tuo saldo appena il casinò li conferma.",
    "Aún se te deben {amount}. Llegarán a tu saldo en cuanto el casino lo confirme.",
  ],
  fromYou: [
    "{amount} from a voided round is still to be taken back.",
    "{amount} aus einer annullierten Runde werden noch zurückgebucht.",
    "{amount} di una mano annullata devono ancora essere stornati.",
    "Aún deben retirarse {amount} de una ronda anulada.",
  ],
  unplayed: [
    "If the casino took a bet that was not played, you will get it back.",
    "Hat das Casino einen nicht gespielten Einsatz abgebucht, erhalten Sie ihn zurück.",
    "Se il casinò ha addebitato una puntata non giocata, ti sarà restituita.",
    "Si el casino cobró una apuesta que no se jugó, se te devolverá.",
  ],
  transaction: ["Transaction", "Transaktion", "Transazione", "Transacción"],
  noBalance: [
    "The casino has not told us your balance.",
    "Das Casino hat uns Ihr Guthaben nicht mitgeteilt.",
    "Il casinò non ci ha comunicato il tuo saldo.",
    "El casino no nos ha comunicado tu saldo.",
  ],
  lastHeard: [
    "It was {amount} on {time}.",
    "Am {time} betrug es {amount}.",
    "Il {time} era di {amount}.",
    "El {time} era de {amount}.",
  ],
} satisfies Phrases;
