drive = Drive around. Your barrel points the way you go.
fire = Fire three shells. Bricks fall, and steel does not.
super-fire = Fire eight ways at once. It then has to recharge.
destroy = Face an enemy tank and destroy it.
first-match = You and a friendly bot take on one beginner. Everybody has three tanks, and the last team standing wins.
