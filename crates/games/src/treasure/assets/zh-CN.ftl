name = 夺宝
about = 两队甲虫挖墙、交火，把宝物搬回家。
help =
    把宝物搬回本队基地。三分钟结束或宝物搬完时，总价值更高的一队获胜。宝物越值钱，背着走就越慢。闪光的土墙里藏着宝物，打碎就能取出。

    击中敌人会使其减速并掉落宝物。中弹六次的甲虫会留下甲壳，这是最值钱的宝物；它稍后在基地复活。待在本队基地可以回血。

    食物也可以吃掉：苹果回血，辣椒加速，橡果提供护盾，蘑菇使射速加倍。冲刺太久会力竭。

    你只能看见附近的东西；躲在龙卷风下，对方就看不见你。
mode-teams = 团队战
map-garden = 花园
map-burrow = 地穴
button-left = 向左
button-right = 向右
button-up = 向上
button-down = 向下
button-sprint = 冲刺
button-grab = 拾起、放下
button-fire = 射击
button-eat = 吃
stat-team_total = 全队总分
stat-deliveries = 送达
stat-shells = 甲壳
stat-kills = 击败
stat-deaths = 阵亡
stat-hits = 命中
stat-walls_dug = 挖墙
stat-eaten = 进食
goal = 把宝物搬回基地，总价值更高的一队获胜。
ladybirds = 瓢虫队
stink-beetles = 臭甲虫队
apple = 苹果
chilli = 辣椒
acorn = 橡果
mushroom = 蘑菇
coin = 金币
book = 书
gem = 宝石
crown = 王冠
shell = 甲壳
healed = 回血
haste = 加速
shield = 护盾
rapid-fire = 速射
winded = 力竭
hidden = 隐身
no-load = 空手
back-in = { $seconds } 秒后复活
left = 还剩 { $count } 件宝物
hurry = 还剩 { $seconds } 秒

option-time_limit-value = { $value } 秒
option-respawn = 复活时间
option-respawn-value = { $value } 秒
option-tornadoes = 龙卷风
