walk = Walk out of your base.
grab = Walk up to food or treasure, and pick it up.
deliver = Carry it to your base. The richer team wins.
sprint = Sprint as you walk. Too much leaves you winded.
fire = Fire three shots. A hit makes a rival drop its load.
first-match = You and a friendly bot take on two beginners. Bring home more than they do in two minutes.
