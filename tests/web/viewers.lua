-- For wrk: each connection asks as a viewer does, for the index twice a second and for one fragment.

local asked, newest = 0, nil

function delay()
    return math.random(233, 433)
end

function request()
    asked = asked + 1
    return wrk.format("GET", wrk.path .. (asked % 3 == 0 and newest or "/index"))
end

function response(_, _, body)
    local take, count = body:match('"id":(%d+),"fragments":(%d+)')
    if take then newest = ("/%s/%d-%d"):format(take, count - 1, count - 1) end
end
