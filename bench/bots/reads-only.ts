import DiscardsDraw from './discards-draw';

export default class ReadsOnly extends DiscardsDraw {
  static readsOnly = true;
}
