export const labels = {
  bet: { en: "Deal", de: "Geben", es: "Repartir", it: "Distribuisci", "pt-BR": "Dar cartas" },
  hit: { en: "Hit", de: "Karte", es: "Pedir", it: "Carta", "pt-BR": "Pedir" },
  stand: { en: "Stand", de: "Halten", es: "Plantarse", it: "Stai", "pt-BR": "Parar" },
  double: { en: "Double", de: "Doppeln", es: "Doblar", it: "Raddoppia", "pt-BR": "Dobrar" },
  split: { en: "Split", de: "Teilen", es: "Dividir", it: "Dividi", "pt-BR": "Dividir" },
};

export const RESULTS = {
  blackjack: { en: "Blackjack" },
  win: { en: "Won", de: "Gewonnen", es: "Ganada", it: "Vinta", "pt-BR": "Ganhou" },
  push: { en: "Tie", de: "Gleichstand", es: "Empate", it: "Pareggio", "pt-BR": "Empate" },
  lose: { en: "Lost", de: "Verloren", es: "Perdida", it: "Persa", "pt-BR": "Perdeu" },
  bust: { en: "Bust", de: "Überkauft", es: "Pasada", it: "Sballato", "pt-BR": "Estourou" },
};

export const WORDS = {
  dealer: { en: "Dealer", es: "Crupier", it: "Banco", "pt-BR": "Crupiê" },
  hand: { en: "Hand {number}", es: "Mano {number}", it: "Mano {number}", "pt-BR": "Mão {number}" },
  pays: {
    en: "Blackjack pays 3 to 2",
    de: "Blackjack zahlt 3 zu 2",
    es: "Blackjack paga 3 a 2",
    it: "Blackjack paga 3 a 2",
    "pt-BR": "Blackjack paga 3 para 2",
  },
  stands: {
    en: "Dealer draws to 16 and stands on all 17s",
    de: "Der Dealer zieht bis 16 und hält bei jeder 17",
    es: "El crupier pide con 16 y se planta con 17",
    it: "Il banco chiede con 16 e sta con ogni 17",
    "pt-BR": "O crupiê pede com 16 e para em todo 17",
  },
};

export const steps = [
  {
    en: "Come closer to 21 than the dealer, without going over. Pictures count 10, and an ace 1 or 11. Each round has six full decks.",
    de: "Kommen Sie näher an 21 als der Dealer, ohne sie zu überschreiten. Bilder zählen 10, ein Ass 1 oder 11. Jede Runde hat sechs volle Decks.",
    es: "Acércate a 21 más que el crupier, sin pasarte. Las figuras valen 10 y el as 1 u 11. Cada ronda usa seis barajas completas.",
    it: "Avvicinati a 21 più del banco, senza superarlo. Le figure valgono 10, l’asso 1 o 11. Ogni mano usa sei mazzi completi.",
    "pt-BR":
      "Chegue mais perto de 21 que o crupiê, sem passar. As figuras valem 10 e o ás 1 ou 11. Cada rodada usa seis baralhos completos.",
  },
  {
    en: "A win pays 1 to 1, and a tie returns the stake. A blackjack, 21 with the first two cards, pays 3 to 2. If the dealer has one, the round ends at once.",
    de: "Ein Gewinn zahlt 1 zu 1, bei Gleichstand gibt es den Einsatz zurück. Ein Blackjack, 21 mit den ersten zwei Karten, zahlt 3 zu 2. Hat der Dealer einen, endet die Runde sofort.",
    es: "Ganar paga 1 a 1 y un empate devuelve la apuesta. Un blackjack, 21 con las dos primeras cartas, paga 3 a 2. Si lo tiene el crupier, la ronda acaba al instante.",
    it: "La vincita paga 1 a 1, il pareggio restituisce la puntata. Il blackjack, 21 con le prime due carte, paga 3 a 2. Se lo ha il banco, la mano finisce subito.",
    "pt-BR":
      "A vitória paga 1 para 1 e o empate devolve a aposta. Um blackjack, 21 com as duas primeiras cartas, paga 3 para 2. Se o crupiê tiver um, a rodada acaba na hora.",
  },
  {
    en: "With any two cards, also after a split, you may double the stake and take exactly one more card.",
    de: "Mit zwei beliebigen Karten, auch nach dem Teilen, dürfen Sie den Einsatz verdoppeln und erhalten genau eine weitere Karte.",
    es: "Con dos cartas cualesquiera, también tras dividir, puedes doblar la apuesta y recibir una sola carta más.",
    it: "Con due carte qualsiasi, anche dopo una divisione, puoi raddoppiare la puntata e ricevere una sola altra carta.",
    "pt-BR": "Com duas cartas quaisquer, mesmo após dividir, você pode dobrar a aposta e receber só mais uma carta.",
  },
  {
    en: "Split two cards of one value for another stake, into up to four hands. Split aces get one card each. A 21 after a split is no blackjack.",
    de: "Teilen Sie zwei gleichwertige Karten für einen weiteren Einsatz, in bis zu vier Hände. Geteilte Asse erhalten je eine Karte. 21 nach dem Teilen ist kein Blackjack.",
    es: "Divide dos cartas del mismo valor con otra apuesta, hasta cuatro manos. Los ases divididos reciben una carta cada uno. Un 21 tras dividir no es blackjack.",
    it: "Dividi due carte di pari valore con un’altra puntata, fino a quattro mani. Gli assi divisi ricevono una carta ciascuno. Un 21 dopo la divisione non è blackjack.",
    "pt-BR":
      "Divida duas cartas do mesmo valor com outra aposta, em até quatro mãos. Ases divididos recebem uma carta cada. Um 21 após dividir não é blackjack.",
  },
  WORDS.stands,
];
